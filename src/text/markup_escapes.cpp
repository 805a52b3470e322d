#include "text/markup_escapes.hpp"

#include "butai/core/internal/text.hpp"
#include "butai/text/markup.hpp"
#include "text/character_classes.hpp"
#include "text/markup_tags.hpp"

namespace butai {
namespace text {
namespace {

std::size_t specialAtStart(std::string_view text) {
  return text.substr(0, 1).find_first_of("\\[]{}") == 0 ? 1 : barAtStart(text);
}

/// Whether it could join a bracket or a backslash that comes just before it.
bool needsSeparating(std::string_view text) {
  if (text.starts_with('&') || specialAtStart(text) > 0) return true;
  text = trimmed(text);
  if (text.starts_with('/') || text.starts_with('@') || text.starts_with('=')) return true;
  return !text.empty() && beginsTagName(trimmed(text.substr(0, text.find('='))));
}

}  // namespace

std::size_t barAtStart(std::string_view text) {
  constexpr std::string_view kWideBar = "｜";
  return text.starts_with('|') ? 1 : text.starts_with(kWideBar) ? kWideBar.size() : 0;
}

std::size_t escapeAtStart(std::string_view text) {
  if (!text.starts_with('\\')) return 0;
  if (text.starts_with(kEmptyEscape)) return kEmptyEscape.size();
  const std::size_t special = specialAtStart(text.substr(1));
  return special > 0 ? special + 1 : 0;
}

std::string unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t escape = escapeAtStart(text);
    if (!text.starts_with(kEmptyEscape)) plain += escape > 0 ? text.substr(1, escape - 1) : text.substr(0, 1);
    text.remove_prefix(escape > 0 ? escape : 1);
  }
  return plain;
}

}  // namespace text

std::string escapeMarkup(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view rest = text;
    if (text::specialAtStart(text) > 0) kept += '\\';
    const std::optional<char32_t> c = takeCharacter(text);
    // A stray byte could join those beside it as a bar.
    if (!c) kept += "\uFFFD";
    if (c && !text::opensOrClosesDirection(*c)) kept += rest.substr(0, rest.size() - text.size());
  }
  return text::needsSeparating(kept) ? std::string(text::kEmptyEscape) + kept : kept;
}

}  // namespace butai
