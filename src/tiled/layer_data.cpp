#include "tiled/layer_data.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <memory>

#include <fmt/format.h>

#include "butai/compression/internal/inflate.hpp"
#include "butai/core/internal/base64.hpp"
#include "butai/core/internal/optional_library.hpp"

namespace butai::tiled {
namespace {

constexpr std::uint32_t kLargestGid = std::numeric_limits<std::uint32_t>::max();

/// Counts gids on their way to the reader.
class GidStream {
 public:
  GidStream(const Element& data, std::size_t count, const std::function<void(std::uint32_t)>& take)
      : data_(data), count_(count), take_(take) {}

  void add(std::uint32_t gid) {
    if (seen_++ == count_) data_.fail(fmt::format("the layer data holds more than the {} cells of its size", count_));
    take_(gid);
  }

  /// Four bytes make a gid, the lowest first.
  void add(ByteView bytes) {
    for (const std::uint8_t byte : bytes) {
      partial_ = (partial_ >> 8) | (std::uint32_t{byte} << 24);
      if (++bytes_ % 4 == 0) add(partial_);
    }
  }

  void finish() const {
    if (seen_ < count_) data_.fail(fmt::format("the layer data is short: {} cells of {}", seen_, count_));
    if (bytes_ % 4 != 0) data_.fail("the layer data ends in the middle of a cell");
  }

 private:
  const Element& data_;
  std::size_t count_;
  const std::function<void(std::uint32_t)>& take_;
  std::size_t seen_ = 0;
  std::size_t bytes_ = 0;
  std::uint32_t partial_ = 0;
};

void inflateZlib(ByteView packed, const Element& data, GidStream& gids) {
  const Result<> done = inflateInBlocks(packed, [&](ByteView block) { gids.add(block); });
  if (!done) data.fail("the compressed layer data is damaged: " + done.error().cause);
}

void readCsv(std::string_view text, const Element& data, GidStream& gids) {
  constexpr std::string_view kSpace = " \t\r\n";
  const char* const end = text.data() + text.size();
  const auto skipSpace = [&](const char* at) {
    while (at != end && kSpace.find(*at) != std::string_view::npos) ++at;
    return at;
  };
  for (const char* at = skipSpace(text.data()); at != end;) {
    std::uint32_t gid = 0;
    const auto [after, problem] = std::from_chars(at, end, gid);
    if (problem != std::errc()) {
      const std::string_view rest(at, end);
      data.fail(fmt::format("the layer data holds \"{:.20}\" where a tile's number should be",
                            rest.substr(0, rest.find_first_of(",\r\n"))));
    }
    gids.add(gid);
    at = skipSpace(after);
    if (at != end && *at == ',') at = skipSpace(at + 1);
  }
}

void readJsonArray(const Element& data, GidStream& gids) {
  for (const json::Value item : data.json()["data"].elements()) {
    const double gid = item.isNumber() ? item.real() : -1;
    if (gid < 0 || gid > kLargestGid || gid != std::floor(gid)) {
      data.fail(fmt::format("{} is not a tile's number", item.keyPath()));
    }
    gids.add(static_cast<std::uint32_t>(gid));
  }
}

}  // namespace

Bytes decodeBase64(std::string_view text, const Element& where) {
  std::optional<Bytes> bytes = fromBase64(text);
  if (!bytes) where.fail("the data is not valid base64");
  return std::move(*bytes);
}

void readGids(const Element& format, const Element& data, std::size_t count,
              const std::function<void(std::uint32_t)>& take) {
  GidStream gids(data, count, take);
  const bool isBase64 = format.choice("encoding", {"csv", "base64"}) == 1;
  if (!data.isXml() && !data.json()["data"].isText()) {
    readJsonArray(data, gids);
  } else if (data.isXml() && format.text("encoding").empty()) {
    for (const Element& tile : data.children("tile", "")) {
      gids.add(static_cast<std::uint32_t>(tile.whole("gid", 0, 0, kLargestGid)));
    }
  } else if (data.isXml() && !isBase64) {
    readCsv(data.content(), data, gids);
  } else {
    const Bytes bytes = data.isXml() ? decodeBase64(data.content(), data) : decodeBase64(data.text("data"), data);
    const int compression = format.choice("compression", {"none", "zlib", "gzip", "zstd"});
    if (compression == 0) {
      gids.add(bytes);
    } else if (compression == 3) {
      const auto add = [&gids](ByteView block) { gids.add(block); };
      BUTAI_IF_BUILT(BUTAI_WITH_ZSTD, "maps compressed with Zstandard", inflateZstd(bytes, data, add));
    } else {
      inflateZlib(bytes, data, gids);
    }
  }
  gids.finish();
}

}  // namespace butai::tiled
