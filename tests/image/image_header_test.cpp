#include "butai/core/internal/image_header.hpp"

#include <gmock/gmock.h>

#include "butai/image/image.hpp"
#include "support/files.hpp"

namespace butai {
namespace {

std::string headerSample(const std::string& name) {
  return test::readText(test::sourcePath("tests/image/data/" + name));
}

class ImageHeaders : public testing::TestWithParam<std::string> {};

TEST_P(ImageHeaders, GiveTheSizeOrNothingWhereverTheyAreCutOff) {
  const std::string content = headerSample(GetParam());
  EXPECT_EQ(imageSizeOf(asBytes(content)), IVec2(19, 18));
  for (std::size_t size = 0; size < content.size(); ++size) {
    const Bytes cut(content.data(), content.data() + size);
    ASSERT_EQ(imageSizeOf(cut).value_or(IVec2(19, 18)), IVec2(19, 18)) << size;
  }
}

TEST_P(ImageHeaders, AgreeWithTheDecoderWhateverIsDamaged) {
  std::string content = headerSample(GetParam());
  for (std::size_t at = 0; at < std::min<std::size_t>(content.size(), 200); ++at) {
    content[at] ^= 3;
    if (const Result<Image> image = Image::fromMemory(asBytes(content))) {
      ASSERT_EQ(imageSizeOf(asBytes(content)), image->size()) << at;
    }
    content[at] ^= 3;
  }
}

INSTANTIATE_TEST_SUITE_P(Samples, ImageHeaders,
                         testing::ValuesIn(diskFiles().list(test::sourcePath("tests/image/data"))));

TEST(ImageHeader, IsNotFoundInText) {
  EXPECT_EQ(imageFormatOf(asBytes("BMX riders are not bitmaps")), std::nullopt);
  EXPECT_EQ(imageSizeOf(asBytes("page.png\nsize: 64, 64\nformat: RGBA8888\n")), std::nullopt);
}

}  // namespace
}  // namespace butai
