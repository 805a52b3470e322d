#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/read/readers.hpp"

/// FBX is read here rather than through assimp, which drops the tangents and steps of keys and a skin's own bind
/// matrices, and tells nodes apart by name.
namespace butai::model::fbx {

/// One entry of the tree that both spellings of FBX store. Its views are into the file's content.
struct Record {
  std::string_view name = {};
  std::vector<double> numbers = {};  ///< All of them in order, with arrays unrolled. A bare letter is its code.
  std::vector<std::string_view> texts = {};
  std::array<std::int64_t, 2> ids = {};  ///< The first two numbers exactly, since a double would round an id.
  std::vector<Record> children = {};
  std::size_t position = 0;  ///< A byte offset, or a line of a text file.

  /// The first child of that name; an empty record if there is none.
  [[nodiscard]] const Record& operator[](std::string_view child) const;
  explicit operator bool() const { return !name.empty(); }
  [[nodiscard]] double number(std::size_t index = 0, double fallback = 0) const {
    return index < numbers.size() ? numbers[index] : fallback;
  }
  [[nodiscard]] std::string_view text(std::size_t index = 0) const {
    return index < texts.size() ? texts[index] : std::string_view();
  }
  void addInteger(std::int64_t value);
};

struct RecordTree {
  Record root = {};
  int version = 0;  ///< Such as 7400.
  bool isText = false;
};

inline constexpr std::string_view kBinarySignature = "Kaydara FBX Binary";

[[nodiscard]] RecordTree parseBinary(std::string_view content, NumberBudget& budget);
[[nodiscard]] RecordTree parseText(std::string_view content, NumberBudget& budget);

/// Adds a child, within the limits on memory and nesting.
Record& addRecord(Record& parent, std::string_view name, std::size_t position, std::size_t depth, NumberBudget& budget);

}  // namespace butai::model::fbx
