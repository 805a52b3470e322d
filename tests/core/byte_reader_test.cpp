#include "butai/core/internal/byte_reader.hpp"

#include <gtest/gtest.h>

#include "butai/core/internal/failure.hpp"

namespace butai {
namespace {

TEST(ByteReader, ReadsInTurnAndRefusesToPassTheEnd) {
  ByteReader in(asBytes("\x01\x02\x03\x04\xF1\x02\x03\x04\x05!"), "header");
  EXPECT_EQ(in.little(2), 0x0201U);
  EXPECT_EQ(in.big(2), 0x0304U);
  EXPECT_EQ(in.little<std::uint64_t>(5), 0x05'0403'02F1U);
  EXPECT_EQ(guarded("a.bin", [&] { return in.big(2); }).error().message(),
            "a.bin: byte 9: in the header: the file ends early");
  EXPECT_EQ(guarded("a.bin", [&] { in.seek(11); }).error().place, "byte 9");
}

TEST(ByteReader, AFieldPastTheEndLooksLikeZero) {
  const ByteReader in(asBytes("abc"));
  EXPECT_EQ(in.bigAt(1, 2), 0x6263U);
  EXPECT_EQ(in.littleAt(2, 2), 0U);
  EXPECT_TRUE(in.says(1, "bc"));
  EXPECT_FALSE(in.says(2, "cd"));
  EXPECT_FALSE(in.holds(UINT64_MAX, 2));
}

}  // namespace
}  // namespace butai
