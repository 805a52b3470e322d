#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "text/styled_text.hpp"

namespace butai::text {

/// In either case.
[[nodiscard]] std::optional<Tag> tagNamed(std::string_view name);
[[nodiscard]] bool beginsTagName(std::string_view text);
[[nodiscard]] Error unknownTag(std::string_view name);
/// How the tag is written.
[[nodiscard]] std::string_view usageOf(Tag tag);

/// Changes a style as a tag that has an end asks. False if the value does not suit it.
[[nodiscard]] bool applyTag(Tag tag, std::string_view value, SpanStyle& style, std::vector<std::string>& fonts);

/// From "0.3", "0.3s" or "300ms".
[[nodiscard]] std::optional<float> secondsIn(std::string_view value);

}  // namespace butai::text
