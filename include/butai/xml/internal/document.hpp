#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "butai/core/error.hpp"

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming)
}  // namespace pugi

namespace butai::xml {

/// An element with all that it holds.
struct Element {
  std::string name = {};
  std::vector<std::pair<std::string, std::string>> attributes = {};
  std::string text = {};
  std::vector<Element> children = {};
  std::size_t line = 0;

  /// Throws a Failure at this element's line.
  [[noreturn]] void fail(std::string cause, ErrorCode code = ErrorCode::Malformed, std::string remedy = {}) const;
};

/// Parses a text that is UTF-8 already. Throws a Failure if it is not XML or nests too deeply.
void load(pugi::xml_document& tree, std::string_view text);

/// The same, as a copy of the root element.
[[nodiscard]] Element parse(std::string_view text);

}  // namespace butai::xml
