#include "codegen/seals.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"
#include "codegen/fingerprint.hpp"

namespace butai::codegen {
namespace {

// Short, so that no formatter wraps it. Users' headers hold it, so it must never change.
constexpr std::string_view kSealWords = "// Generated; do not edit. ";
constexpr std::size_t kSealDigits = 8;

std::string_view sealIn(const Line& line) {
  const std::string_view text = trimmed(line.text);
  return text.starts_with(kSealWords) && text.size() == kSealWords.size() + kSealDigits ? text.substr(kSealWords.size())
                                                                                        : std::string_view();
}

}  // namespace

bool FoundCode::isIntact() const { return seal == fingerprintOf(code); }

FoundCode unsealed(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  FoundCode found;
  for (const Line& line : linesOf(text)) {
    const bool isSeal = found.seal.empty() && !sealIn(line).empty();
    if (isSeal) found.seal = sealIn(line);
    found.code.append(isSeal ? "" : line.text).append("\n");
  }
  return found;
}

std::string sealedRegion(const std::string& code, const Line& start) {
  if (code.empty()) return {};
  return fmt::format("{}{}{}{}{}", start.indent, kSealWords, fingerprintOf(code), start.ending, code);
}

std::string sealedProduct(std::string_view text) {
  const std::string_view mark = text.starts_with(kByteOrderMark) ? kByteOrderMark : "";
  const std::string_view ending = text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
  const std::string code = fmt::format(
      "// This whole file is a build product and will be replaced, whatever the comments below say.{0}"
      "// Your code goes in a class derived from this one, or in a header that is generated as a source file.{0}{0}{1}",
      ending, text.substr(mark.size()));
  return fmt::format("{}{}{}{}{}", mark, kSealWords, fingerprintOf(code), ending, code);
}

int firstDifference(std::string_view found, std::string_view fresh) {
  const std::string wanted = withoutFormatting(fresh);
  const std::vector<Line> lines = linesOf(found);
  const auto differing = std::ranges::partition_point(lines, [&](const Line& line) {
    const auto end = static_cast<std::size_t>(line.text.data() - found.data()) + line.text.size();
    std::string soFar = withoutFormatting(found.substr(0, end));
    if (soFar.ends_with('"')) soFar.pop_back();  // The string may go on in the next line.
    return wanted.starts_with(soFar);
  });
  return static_cast<int>(differing - lines.begin()) + 1;
}

}  // namespace butai::codegen
