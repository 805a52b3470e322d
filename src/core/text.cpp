#include "butai/core/internal/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include "butai/core/internal/failure.hpp"

namespace butai {
namespace {

struct StringOutput {
  using Ch = char;
  void Put(char c) const { *text += c; }  // NOLINT(readability-identifier-naming): RapidJSON names it.
  std::string* text;
};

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
    for (std::string_view rest = text.substr(at); at < end; at = text.size() - rest.size()) {
      if (!takeCharacter(rest)) return at;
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

std::string_view takeLine(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
  return line;
}

std::string uncheckedText(std::string_view content) {
  // The stream looks at four bytes to tell the encoding, and then always reads one unit ahead.
  constexpr std::string_view kPadding = "    ";
  std::string padded;
  padded.reserve(content.size() + kPadding.size());
  padded.append(content).append(kPadding);
  rapidjson::MemoryStream bytes(padded.data(), padded.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input(bytes);
  if (input.GetType() == rapidjson::kUTF8) return std::move(padded.erase(content.size()).erase(0, bytes.Tell() - 1));

  std::string text;
  for (StringOutput output{&text}; bytes.Tell() <= content.size();) {
    constexpr char kNeverUtf8 = '\xFF';
    using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
    if (!Transcoder::Transcode(input, output)) text += kNeverUtf8;
  }
  return text;
}

std::string decodedText(std::string_view content, std::string_view file) {
  std::string text = uncheckedText(content);
  const int line = firstNonUtf8Line(text);
  if (line == 0) return text;
  throw Failure({.file = std::string(file),
                 .place = fmt::format("line {}", line),
                 .cause = "the text is not UTF-8",
                 .remedy = "save the file as UTF-8"});
}

int firstNonUtf8Line(std::string_view text) {
  const std::size_t valid = validUtf8Length(text);
  if (valid == text.size()) return 0;
  int lines = 0;
  for (text = text.substr(0, valid + 1); !text.empty(); takeLine(text)) ++lines;
  return lines;
}

std::optional<char32_t> takeCharacter(std::string_view& text) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  unsigned code = 0;
  const bool valid = rapidjson::UTF8<>::Decode(stream, &code);
  text.remove_prefix(valid ? stream.Tell() : 1);
  return valid ? std::optional<char32_t>(code) : std::nullopt;
}

std::string utf8Of(char32_t character) {
  std::string text;
  StringOutput output{&text};
  rapidjson::UTF8<>::Encode(output, character);
  return text;
}

std::string withValidUtf8(std::string_view text, std::string (*replace)(char), bool (*unwanted)(char)) {
  std::string valid;
  while (!text.empty()) {
    const char first = text.front();
    const std::optional<char32_t> code = takeCharacter(text);
    valid += !code || (*code < 0x80 && unwanted != nullptr && unwanted(first)) ? replace(first) : utf8Of(*code);
  }
  return valid;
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
