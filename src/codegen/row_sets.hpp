#pragma once

#include <set>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "butai/tiled/layout.hpp"
#include "codegen/spelling.hpp"

namespace butai::codegen {

/// The prototypes of a layout's lists, each of which becomes a struct.
class RowSets {
 public:
  /// The layout must outlive it.
  explicit RowSets(const tiled::Layout& layout);

  /// Whether the object is a prototype or a part of one.
  [[nodiscard]] bool holds(int id) const { return ids_.contains(id); }
  /// The model's `rows`. It sets `inRow` and `rowType` in `widgets`, and takes the structs' names from `members`.
  [[nodiscard]] nlohmann::json describe(nlohmann::json& widgets, Scope& members) const;

 private:
  const tiled::Layout* layout_;
  std::vector<tiled::WidgetGroup> rows_;
  std::set<int> ids_;
};

}  // namespace butai::codegen
