#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"

// For the markup that `TextOptions::markup` asks for. docs/markup.md lists its tags.
namespace butai {

/// Markup that shows just this text, such as a player's name, wherever it is put: also in ruby, or in a tag.
/// Unicode's controls that would turn the rest of a line around are left out.
[[nodiscard]] std::string escapeMarkup(std::string_view text);

/// What markup says, without its tags, icons and ruby readings.
[[nodiscard]] std::string stripMarkup(std::string_view markup);

/// The mistakes that a Text would warn of, each with its place. Fonts and icons are not looked for.
[[nodiscard]] std::vector<Error> checkMarkup(std::string_view markup);

}  // namespace butai
