#include "butai/core/internal/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include "butai/core/internal/failure.hpp"

namespace butai {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
/// Bytes as the 16-bit units of an encoding.
template <class Encoding>
struct Utf16Input {
  using Ch = char16_t;
  Ch Take() { return Encoding::Take(bytes); }
  rapidjson::MemoryStream bytes;
};

struct StringOutput {
  using Ch = char;
  void Put(char c) const { *text += c; }
  std::string* text;
};
// NOLINTEND(readability-identifier-naming)

/// No UTF-8 has this byte.
constexpr char kNeverUtf8 = '\xFF';

template <class Encoding>
std::string fromUtf16(std::string_view content) {
  std::string text;
  Utf16Input<Encoding> input{{content.data(), content.size()}};
  StringOutput output{&text};
  while (input.bytes.Tell() + 1 < content.size()) {
    if (!rapidjson::Transcoder<Encoding, rapidjson::UTF8<>>::Transcode(input, output)) text += kNeverUtf8;
  }
  return text;
}

/// The length of the start of a text that is valid UTF-8.
std::size_t validUtf8Length(std::string_view text) {
  // Nearly all of a data file is ASCII, which is passed over in blocks.
  std::array<std::uint64_t, 4> block{};
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(at + sizeof(block), text.size());
    if (end - at == sizeof(block)) {
      std::memcpy(block.data(), text.data() + at, sizeof(block));
      if (((block[0] | block[1] | block[2] | block[3]) & 0x8080'8080'8080'8080U) == 0) at = end;
    }
    while (at < end) {
      const std::size_t length = characterLength(text.substr(at));
      if (length == 0) return at;
      at += length;
    }
  }
  return text.size();
}

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowerAscii(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string uncheckedText(std::string_view content) {
  if (content.starts_with("\xFF\xFE")) return fromUtf16<rapidjson::UTF16LE<char16_t>>(content.substr(2));
  if (content.starts_with("\xFE\xFF")) return fromUtf16<rapidjson::UTF16BE<char16_t>>(content.substr(2));
  if (content.starts_with("\xEF\xBB\xBF")) content.remove_prefix(3);
  return std::string(content);
}

std::string decodedText(std::string_view content, std::string_view file) {
  std::string text = uncheckedText(content);
  const std::string_view valid(text.data(), validUtf8Length(text));
  if (valid.size() == text.size()) return text;
  throw Failure({.file = std::string(file),
                 .place = fmt::format("line {}", std::ranges::count(valid, '\n') + 1),
                 .cause = "the text is not UTF-8",
                 .remedy = "save the file as UTF-8"});
}

std::size_t characterLength(std::string_view text, char32_t* code) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  unsigned decoded = 0;
  if (!rapidjson::UTF8<>::Decode(stream, &decoded)) return 0;
  if (code != nullptr) *code = decoded;
  return stream.Tell();
}

std::string_view nearestName(std::string_view name, std::span<const std::string_view> candidates) {
  // The distance is quadratic in the length, and names come from files.
  constexpr std::size_t kCompared = 64;
  const std::string wanted = lowerAscii(name.substr(0, kCompared));
  std::string_view nearest;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const std::string_view candidate : candidates) {
    const std::string whole = lowerAscii(candidate.substr(0, kCompared));
    std::size_t edits = editDistance(wanted, whole);
    // Leaving out an editor folder counts as one slip.
    if (const std::size_t slash = whole.rfind('/'); slash != std::string::npos) {
      edits = std::min(edits, 1 + editDistance(wanted, std::string_view(whole).substr(slash + 1)));
    }
    if (edits < fewest) {
      fewest = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

Error unknownName(std::string_view kind, std::string_view name, std::span<const std::string_view> candidates) {
  return {.code = ErrorCode::UnknownName,
          .cause = fmt::format("no {} named \"{}\"", kind, name),
          .remedy = candidates.empty() ? "there are none"
                                       : fmt::format("did you mean \"{}\"?", nearestName(name, candidates))};
}

}  // namespace butai
