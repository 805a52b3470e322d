#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "codegen/markers.hpp"
#include "codegen/model.hpp"

namespace butai::codegen {

/// Named inja templates, which fill the regions of a file. Every function throws a Failure on bad input.
class Snippets {
 public:
  Snippets();
  ~Snippets();
  Snippets(const Snippets&) = delete;
  Snippets& operator=(const Snippets&) = delete;

  /// Adds the snippets of a file. Each replaces any earlier one of its name.
  void add(std::string_view text, const std::string& file);

  /// Whether every snippet of these regions that would meet a tile is from a set that knows tile tables.
  [[nodiscard]] bool takesTileTables(const std::vector<Region>& regions) const;
  /// Whether any snippet is for the region that starts at this line.
  [[nodiscard]] bool fills(const Line& start) const;

  /// Gives the snippets their data. `facts` is completed with the words that they reserve.
  void describe(const tiled::Layout& layout, ModelFacts facts);

  /// The content of the region that starts at a line of `file`.
  [[nodiscard]] std::string region(const Line& start, std::string_view file);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::codegen
