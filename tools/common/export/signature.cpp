#include "common/export/signature.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <zlib.h>

#include "butai/core/path.hpp"

namespace butai::tool {
namespace {

constexpr std::string_view kSignatureWords = "butai export ";
/// With its eight digits, and a space that gives it the even length that WebP wants.
constexpr std::size_t kSignatureBytes = kSignatureWords.size() + 9;
/// The start of a WebP file holds its length, which signing changes.
constexpr std::size_t kUnsignedStart = 8;
/// In PNG, a chunk's checksum and the closing chunk follow the signature.
constexpr std::size_t kLongestEnding = 16;

std::uint32_t checksumOf(ByteView bytes, std::uint32_t soFar = 0) {
  return bytes.empty() ? soFar : static_cast<std::uint32_t>(crc32_z(soFar, bytes.data(), bytes.size()));
}

std::string signatureAfter(ByteView before, std::string_view key) {
  const ByteView covered = before.subspan(std::min(kUnsignedStart, before.size()));
  return fmt::format("{}{:08x} ", kSignatureWords, checksumOf(covered, checksumOf(asBytes(key))));
}

std::string bigEndian32(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

std::string littleEndian32(std::size_t number) {
  std::string bytes = bigEndian32(number);
  std::ranges::reverse(bytes);
  return bytes;
}

}  // namespace

Bytes withSignature(ByteView content, Format format, std::string_view key) {
  const bool isPng = format == Format::Png || format == Format::Frames || format == Format::Sheet;
  const std::size_t endingBytes = std::min<std::size_t>(isPng ? 12 : format == Format::Gif ? 1 : 0, content.size());
  const ByteView body = content.first(content.size() - endingBytes);
  Bytes file(body.begin(), body.end());
  const auto add = [&file](std::string_view text) { file.insert(file.end(), text.begin(), text.end()); };
  const auto sign = [&](const std::string& opening) {
    add(opening);
    add(signatureAfter(file, key));
  };
  if (isPng) {
    const std::string keyword = std::string("Software") + '\0';
    sign(bigEndian32(keyword.size() + kSignatureBytes) + "tEXt" + keyword);
    add(bigEndian32(checksumOf(ByteView(file).subspan(body.size() + 4))));
  } else if (format == Format::Gif) {
    sign({'\x21', '\xFE', static_cast<char>(kSignatureBytes)});  // A comment.
    file.push_back(0);
  } else if (format == Format::Webp) {
    sign("note" + littleEndian32(kSignatureBytes));  // An unknown chunk.
    std::ranges::copy(littleEndian32(file.size() - 8), file.begin() + 4);
  } else if (format == Format::Mp4) {
    sign(bigEndian32(8 + kSignatureBytes) + "free");
  } else {
    sign({'\xEC', static_cast<char>(0x80 | kSignatureBytes)});  // WebM's void element.
  }
  add(asText(content.last(endingBytes)));
  return file;
}

bool hasSignature(const std::string& file, std::string_view key) {
  const std::optional<Bytes> content = readExport(file);
  if (!content) return false;
  const std::string_view text = asText(*content);
  const std::size_t at = text.rfind(kSignatureWords);
  return at != std::string_view::npos && text.size() - at <= kSignatureBytes + kLongestEnding &&
         text.substr(at).starts_with(signatureAfter(ByteView(*content).first(at), key));
}

std::optional<Bytes> readExport(const std::string& file) {
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path::toNative(file), problem);
  if (problem) return std::nullopt;
  Bytes content(static_cast<std::size_t>(size));
  std::ifstream stream(path::toNative(file), std::ios::binary);
  if (!stream.read(reinterpret_cast<char*>(content.data()), static_cast<std::streamsize>(size))) return std::nullopt;
  return content;
}

}  // namespace butai::tool
