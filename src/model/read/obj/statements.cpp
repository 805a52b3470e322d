#include "model/read/obj/statements.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "butai/core/internal/number.hpp"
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
  const std::optional<double> number = parseFinite(word);
  if (!number || !(std::abs(*number) <= std::numeric_limits<float>::max())) return std::nullopt;
  return static_cast<float>(*number);
}

void forEachStatement(ByteView content, const StatementHandler& handler) {
  std::string stored = uncheckedText(asText(content));
  std::ranges::replace(stored, '\x1A', '\n');  // DOS ends a file with it.
  const std::string decoded = withPlainSpaces(decodedText(withEmptyComments(stored)));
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
