#include "butai/compression/internal/inflate.hpp"

#include <array>
#include <memory>

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

#include "butai/core/internal/failure.hpp"

namespace butai {

Result<> inflateInBlocks(ByteView packed, const std::function<void(ByteView)>& take) {
  z_stream stream{.next_in = packed.data(), .avail_in = static_cast<uInt>(packed.size())};
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  std::array<std::uint8_t, 65'536> block;
  for (int status = Z_OK; status != Z_STREAM_END; take(ByteView(block).first(block.size() - stream.avail_out))) {
    stream.next_out = block.data();
    stream.avail_out = static_cast<uInt>(block.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) return failure({.cause = stream.msg ? stream.msg : "it ends early"});
  }
  return {};
}

Result<Bytes> inflated(ByteView packed, std::size_t mostBytes) {
  return guarded({}, [&] {
    Bytes plain;
    const Result<> done = inflateInBlocks(packed, [&](ByteView block) {
      if (block.size() > mostBytes - plain.size()) {
        throw Failure({.code = ErrorCode::LimitExceeded,
                       .cause = fmt::format("it unpacks past the limit of {} bytes", mostBytes)});
      }
      plain.insert(plain.end(), block.begin(), block.end());
    });
    if (!done) throw Failure({.cause = "its compressed data is damaged"});
    return plain;
  });
}

}  // namespace butai
