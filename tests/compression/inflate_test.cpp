#include "butai/compression/internal/inflate.hpp"

#include <gtest/gtest.h>
#include <zlib.h>

namespace butai {
namespace {

/// Several of the blocks that it is unpacked in.
Bytes plainBytes() {
  Bytes plain(200'000);
  for (std::size_t i = 0; i < plain.size(); ++i) plain[i] = static_cast<std::uint8_t>(i * i / 7);
  return plain;
}

Bytes packedBytes(const Bytes& plain) {
  uLongf size = compressBound(static_cast<uLong>(plain.size()));
  Bytes packed(size);
  EXPECT_EQ(compress(packed.data(), &size, plain.data(), static_cast<uLong>(plain.size())), Z_OK);
  packed.resize(size);
  return packed;
}

TEST(Inflate, GivesEveryByteUpToItsLimit) {
  const Bytes plain = plainBytes();
  EXPECT_EQ(inflated(packedBytes(plain), plain.size()).value(), plain);
  const Result<Bytes> over = inflated(packedBytes(plain), plain.size() - 1);
  ASSERT_FALSE(over);
  EXPECT_EQ(over.error().code, ErrorCode::LimitExceeded);
}

TEST(Inflate, RefusesDataThatIsCutOffOrChanged) {
  Bytes packed = packedBytes(plainBytes());
  const auto causeFor = [](ByteView data) {
    const Result<> done = inflateInBlocks(data, [](ByteView /*block*/) {});
    return done ? "none" : done.error().cause;
  };
  for (const std::size_t kept : {std::size_t{0}, packed.size() / 2, packed.size() - 1}) {
    EXPECT_EQ(causeFor(ByteView(packed).first(kept)), "it ends early");
  }
  packed.back() ^= 1U;
  EXPECT_EQ(causeFor(packed), "incorrect data check");
}

}  // namespace
}  // namespace butai
