#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace butai {

/// Picks a part of a rig or model, such as an animation or a bone: by name, or by its place in their list.
struct NameOrIndex {
  /// Each converts implicitly. It only refers to a name, so pass it on rather than keep it.
  NameOrIndex(std::string_view text) : name(text) {}
  NameOrIndex(const char* text) : name(text != nullptr ? text : "") {}
  NameOrIndex(const std::string& text) : name(text) {}
  template <std::integral T>
  NameOrIndex(T place) : index(static_cast<std::size_t>(place)) {}

  std::string_view name;
  std::optional<std::size_t> index;
};

}  // namespace butai
