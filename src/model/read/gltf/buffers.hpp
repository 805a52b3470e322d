#pragma once

#include <optional>
#include <string>
#include <vector>

#include "butai/json/internal/reader.hpp"
#include "model/read/readers.hpp"

namespace butai::model::gltf {

/// The number that `reference` holds, which must be below `count`. `kind` names the list in the error.
[[nodiscard]] Index indexInto(json::Value reference, std::size_t count, std::string_view kind);

/// The element of the top-level array `list` that `reference` names.
[[nodiscard]] json::Value follow(json::Value root, std::string_view list, json::Value reference);

/// The content of a "data:" URI; nothing for any other URI.
[[nodiscard]] std::optional<Bytes> dataOf(json::Value uri);

/// The path that a relative URI spells with percent escapes.
[[nodiscard]] std::string pathOf(json::Value uri);

/// The binary side of a glTF file: buffers, the views into them, and the typed arrays in those.
class Buffers {
 public:
  Buffers(json::Value root, const Source& source, ByteView binary);

  /// The bytes of the buffer view that `reference` names.
  [[nodiscard]] ByteView view(json::Value reference);

  /// How many numbers each element of an accessor has.
  [[nodiscard]] std::size_t width(json::Value reference) const;

  /// An accessor's numbers, `width` for each element. T is float or std::uint32_t.
  template <class T>
  [[nodiscard]] std::vector<T> numbers(json::Value reference, std::size_t width);

  [[nodiscard]] NumberBudget& budget() { return budget_; }

 private:
  ByteView buffer(json::Value reference);

  json::Value root_;
  const Source& source_;
  ByteView binary_;
  std::vector<std::optional<Bytes>> loaded_;
  NumberBudget budget_;
};

}  // namespace butai::model::gltf
