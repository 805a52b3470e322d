#include "audio/container.hpp"

#include <algorithm>
#include <array>

#include "butai/core/internal/byte_reader.hpp"

namespace butai {
namespace {

std::size_t byteAt(std::string_view text, std::size_t at) { return static_cast<std::uint8_t>(text[at]); }

ByteReader fieldsOf(std::string_view text) { return ByteReader(asBytes(text)); }

bool isWav(std::string_view text) { return text.starts_with("RIFF") && fieldsOf(text).says(8, "WAVE"); }

bool hasSignature(std::string_view text) { return isWav(text) || text.starts_with("OggS") || text.starts_with("fLaC"); }

std::string_view after(std::string_view text, std::uint64_t count) {
  return text.substr(static_cast<std::size_t>(std::min<std::uint64_t>(count, text.size())));
}

std::string_view pastId3Tags(std::string_view text) {
  constexpr std::size_t kHeader = 10;
  while (text.size() >= kHeader && text.starts_with("ID3")) {
    std::size_t size = 0;
    for (std::size_t at = 6; at < kHeader; ++at) size = (size << 7U) | (byteAt(text, at) & 127U);
    const bool hasFooter = (byteAt(text, 5) & 0x10U) != 0;
    text = after(text, size + (hasFooter ? 2 * kHeader : kHeader));
    text = after(text, text.find_first_not_of('\0'));
  }
  return text;
}

/// 0xFF 0xFE would be layer I, which is far rarer than the byte order mark that is spelt the same.
bool startsMp3Frame(std::string_view text) {
  return text.size() >= 4 && byteAt(text, 0) == 0xFF && (byteAt(text, 1) & 0xE6U) == 0xE2;
}

/// Calls `visit(chunk, stated size of its body, offset)` for each chunk of a WAV file, until that returns true.
template <class Visit>
void findWavChunk(std::string_view text, Visit&& visit) {
  for (std::uint64_t at = 12; at + 8 <= text.size();) {
    const std::string_view chunk = after(text, at);
    const std::uint64_t size = fieldsOf(chunk).littleAt(4, 4);
    if (visit(chunk, size, at)) return;
    at += 8 + size + (size % 2);
  }
}

bool wavEndsEarly(std::string_view text) {
  // A program that writes to a pipe cannot go back, and leaves a huge size instead.
  constexpr std::uint64_t kUnknownSize = 0x7FFF0000;
  constexpr std::uint64_t kMostMissing = 16'384;
  bool endsEarly = false;  // libsndfile finds its way past some wrong sizes, and says so if it cannot.
  findWavChunk(text, [&](std::string_view chunk, std::uint64_t size, std::uint64_t at) {
    if (!chunk.starts_with("data")) return false;
    // Writers count a last block that they did not fill, or the header too.
    const std::uint64_t slack = std::max(std::min(size / 32, kMostMissing), at + 8);
    endsEarly = size < kUnknownSize && size > chunk.size() - 8 + slack;
    return true;
  });
  return endsEarly;
}

/// Calls `visit(header, body)` for each Ogg page, and returns false if one is cut off.
template <class Visit>
bool forEachOggPage(std::string_view text, Visit&& visit) {
  constexpr std::size_t kHeader = 27;
  while (text.starts_with("OggS")) {
    if (text.size() < kHeader) return false;
    const std::size_t bodyAt = kHeader + byteAt(text, kHeader - 1);
    if (text.size() < bodyAt) return false;
    std::size_t size = 0;
    for (std::size_t at = kHeader; at < bodyAt; ++at) size += byteAt(text, at);
    if (text.size() < bodyAt + size) return false;
    visit(text.substr(0, bodyAt), text.substr(bodyAt, size));
    text.remove_prefix(bodyAt + size);
  }
  return true;
}

/// What comes before the first page of audio: the codec's name and the comments, with any cover art.
std::string oggHeaders(std::string_view text) {
  std::string headers;
  bool inHeaders = true;
  forEachOggPage(text, [&](std::string_view header, std::string_view body) {
    const std::uint64_t position = fieldsOf(header).littleAt(6, 4);  // All ones where no packet ends.
    // Some writers put the first audio on the last page of the headers.
    if (inHeaders) headers += body;
    inHeaders = inHeaders && (position == 0 || position == UINT32_MAX);
  });
  return headers;
}

std::string_view flacCommentBlock(std::string_view text) {
  constexpr std::size_t kComments = 4;
  constexpr std::size_t kLastBlock = 0x80;
  for (text = after(text, 4); text.size() >= 4;) {
    const std::size_t size = fieldsOf(text).bigAt(1, 3);
    if ((byteAt(text, 0) & ~kLastBlock) == kComments) return text.substr(4, size);
    if ((byteAt(text, 0) & kLastBlock) != 0) break;
    text = after(text, 4 + size);
  }
  return {};
}

/// The block is a vendor's name, a count and the comments. Each text follows its length in four bytes.
std::vector<std::string> commentsIn(std::string_view block) {
  constexpr std::uint64_t kMostComments = 4096;
  const auto takeNumber = [&block] {
    const std::uint64_t number = fieldsOf(block).littleAt(0, 4);
    block = after(block, 4);
    return number;
  };
  const std::uint64_t vendor = takeNumber();
  block = after(block, vendor);
  std::vector<std::string> found;
  for (std::uint64_t left = std::min(takeNumber(), kMostComments); left > 0 && !block.empty(); --left) {
    const std::uint64_t size = takeNumber();
    found.emplace_back(block.substr(0, static_cast<std::size_t>(size)));
    block = after(block, size);
  }
  return found;
}

}  // namespace

std::size_t audio::mp3FrameSize(std::string_view text) {
  constexpr std::array<std::size_t, 16> kMpeg1Kbps = {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320};
  constexpr std::array<std::size_t, 16> kMpeg2Kbps = {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160};
  constexpr std::array<std::size_t, 4> kMpeg1Rates = {44'100, 48'000, 32'000};
  if (!startsMp3Frame(text)) return 0;
  const std::size_t version = (byteAt(text, 1) >> 3U) & 3U;  // MPEG 2.5, none, 2 or 1.
  const std::size_t kbps = (version == 3 ? kMpeg1Kbps : kMpeg2Kbps)[byteAt(text, 2) >> 4U];
  const std::size_t rate = kMpeg1Rates[(byteAt(text, 2) >> 2U) & 3U];
  if (version == 1 || kbps == 0 || rate == 0) return 0;
  // MPEG 2 halves both the rate and the samples in a frame, and 2.5 halves the rate again.
  return ((version == 0 ? 288'000 : 144'000) * kbps / rate) + ((byteAt(text, 2) >> 1U) & 1U);
}

std::size_t audio::findMp3Frames(std::string_view text, std::size_t within) {
  constexpr int kFrames = 4;
  const std::string_view head = text.substr(0, within);
  for (std::size_t at = head.find('\xFF'); at != std::string_view::npos; at = head.find('\xFF', at + 1)) {
    std::string_view rest = text.substr(at);
    for (int found = 1; const std::size_t size = mp3FrameSize(rest); ++found) {
      if (found == kFrames) return at;
      rest = after(rest, size);
    }
  }
  return std::string_view::npos;
}

ByteView audio::wavChunk(ByteView content, std::string_view name) {
  ByteView body;
  findWavChunk(asText(content), [&](std::string_view chunk, std::uint64_t size, std::uint64_t /*at*/) {
    if (chunk.starts_with(name)) body = asBytes(chunk.substr(8, static_cast<std::size_t>(size)));
    return !body.empty();
  });
  return body;
}

ByteView audio::soundPart(ByteView content) {
  constexpr std::size_t kMostJunk = 4096;  // A stream that was cut begins within a frame.
  const std::string_view whole = asText(content);
  const std::string_view text = pastId3Tags(after(whole, whole.find_first_not_of('\0')));
  if (hasSignature(text) || startsMp3Frame(text)) return asBytes(text);
  // A tag may misstate its size, by as much as its cover art.
  const bool tagged = whole.starts_with("ID3");
  const std::string_view frames = after(text, findMp3Frames(text, tagged ? text.size() : kMostJunk));
  return frames.empty() && tagged ? content : asBytes(frames);
}

bool Sound::recognizes(ByteView content) { return !audio::soundPart(content).empty(); }

bool audio::endsEarly(ByteView content) {
  const std::string_view text = asText(content);
  return isWav(text) ? wavEndsEarly(text) : !forEachOggPage(text, [](std::string_view, std::string_view) {});
}

bool audio::mp3StatesLength(ByteView content) {
  const std::string_view firstFrame = asText(content).substr(0, 48);
  return startsMp3Frame(firstFrame) &&
         (firstFrame.find("Xing") != std::string_view::npos || firstFrame.find("Info") != std::string_view::npos);
}

Bytes audio::flacInOgg(ByteView content) {
  constexpr std::size_t kFirstBody = 28;
  constexpr std::size_t kMappingHeader = 9;
  if (!after(asText(content), kFirstBody).starts_with("\177FLAC")) return {};
  std::string bodies;
  forEachOggPage(asText(content), [&](std::string_view, std::string_view body) { bodies += body; });
  const std::string_view flac = after(bodies, kMappingHeader);
  return {flac.begin(), flac.end()};
}

std::vector<std::string> audio::comments(ByteView content) {
  const std::string_view text = asText(content);
  if (text.starts_with("fLaC")) return commentsIn(flacCommentBlock(text));
  const std::string headers = oggHeaders(text);
  for (const std::string_view mark : {"\x03vorbis", "OpusTags"}) {
    const std::size_t at = headers.find(mark);
    if (at != std::string::npos) return commentsIn(after(headers, at + mark.size()));
  }
  return {};
}

}  // namespace butai
