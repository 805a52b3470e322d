#include "model/read/obj/statements.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "butai/core/internal/real.hpp"
#include "butai/core/internal/text.hpp"

namespace butai::model::obj {
namespace {

/// Text that was copied from a web page has no-break spaces.
std::string withPlainSpaces(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; (at = text.find("\xC2\xA0")) != std::string_view::npos; text.remove_prefix(at + 2)) {
    plain.append(text.substr(0, at)).push_back(' ');
  }
  return plain.append(text);
}

/// Removes the first line, and returns it without its end.
std::string_view takeLine(std::string_view& text) {
  const auto end = static_cast<std::size_t>(
      std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\x1A'; }) - text.begin());
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  return line;
}

/// Exporters sign their files in the system's code page, in comments that say nothing of the model.
std::string withEmptyComments(std::string_view text) {
  std::string kept;
  kept.reserve(text.size());
  while (!text.empty()) {
    const std::string_view line = takeLine(text);
    kept.append(trimmed(line).starts_with('#') ? "#" : line).push_back('\n');
  }
  return kept;
}

}  // namespace

std::string_view takeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trimmed(text.substr(word.size()));
  return word;
}

std::optional<float> numberIn(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const std::optional<double> number = wholeReal(word);
  if (!number || !(std::abs(*number) <= std::numeric_limits<float>::max())) return std::nullopt;
  return static_cast<float>(*number);
}

void forEachStatement(ByteView content, const StatementHandler& handler) {
  const std::string decoded = withPlainSpaces(decodedText(withEmptyComments(uncheckedText(asText(content)))));
  std::string_view text = decoded;
  std::string joined;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trimmed(takeLine(text));
    if (line.starts_with('#')) continue;
    joined += line;
    if (joined.ends_with('\\') && !text.empty()) {
      joined.back() = ' ';
      continue;
    }
    std::string_view rest = joined;
    const std::string_view keyword = takeWord(rest);
    if (!keyword.empty()) handler(number, keyword, rest);
    joined.clear();
  }
}

}  // namespace butai::model::obj
