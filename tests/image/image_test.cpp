#include "butai/image/image.hpp"

#include <gmock/gmock.h>

#include "butai/core/pixels.hpp"
#include "support/files.hpp"

namespace butai {
namespace {

using testing::HasSubstr;

Bytes sample(const std::string& name) { return diskFiles().read(test::sourcePath("tests/image/data/" + name)).value(); }

/// Each sample is 19 x 18: red, green, blue and white quarters that meet at (8, 8). In "alpha.*", white is cut out.
class ImageFormat : public testing::TestWithParam<std::string> {};

TEST_P(ImageFormat, GivesThePicture) {
  const Result<Image> image = Image::fromMemory(sample(GetParam()));
  ASSERT_TRUE(image) << image.error().message();
  ASSERT_EQ(image->size(), IVec2(19, 18));
  const int loss = GetParam().ends_with(".jpg") ? 3 : 0;
  for (int y = 0; y < 18; ++y) {
    for (int x = 0; x < 19; ++x) {
      const bool white = x >= 8 && y >= 8;
      const bool cutOut = white && GetParam().starts_with("alpha");
      const Rgba8 pixel = image->at(x, y);
      ASSERT_EQ(pixel.a, cutOut ? 0 : 255) << x << ", " << y;
      if (cutOut) continue;
      ASSERT_NEAR(pixel.r, white || (x < 8 && y < 8) ? 255 : 0, loss) << x << ", " << y;
      ASSERT_NEAR(pixel.g, x >= 8 ? 255 : 0, loss) << x << ", " << y;
      ASSERT_NEAR(pixel.b, y >= 8 ? 255 : 0, loss) << x << ", " << y;
    }
  }
}

TEST_P(ImageFormat, CutOffIsAnErrorOrLosesNothing) {
  const Bytes content = sample(GetParam());
  const Image whole = Image::fromMemory(content).value();
  for (std::size_t size = 0; size < content.size(); ++size) {
    const Result<Image> image = Image::fromMemory(Bytes(content.data(), content.data() + size), "cut");
    ASSERT_TRUE(image ? *image == whole : image.error().file == "cut") << size;
  }
}

TEST_P(ImageFormat, DamageIsAnErrorOrAWellFormedImage) {
  Bytes content = sample(GetParam());
  for (std::uint8_t& byte : content) {
    byte ^= 0x85U;
    const Result<Image> image = Image::fromMemory(content, "bad");
    ASSERT_TRUE(image ? std::ssize(image->pixels) == image->width * image->height : image.error().file == "bad");
    byte ^= 0x85U;
  }
}

INSTANTIATE_TEST_SUITE_P(Samples, ImageFormat,
                         testing::ValuesIn(diskFiles().list(test::sourcePath("tests/image/data"))));

TEST(Image, SavedPngLoadsExactly) {
  Image image = Image::filled({3, 2}, {200, 100, 40, 128});
  image.at(2, 1) = {1, 2, 3, 0};
  const test::TempFolder folder;
  ASSERT_TRUE(savePng(folder.path("舞台.png"), image));
  EXPECT_EQ(Image::load(folder.path("舞台.png")).value(), image);
}

TEST(Image, RefusesToSaveWhatIsNoPicture) {
  const test::TempFolder folder;
  const Error error = savePng(folder.path("a.png"), {.width = 4, .height = 4}).error();
  EXPECT_EQ(error.code, ErrorCode::InvalidArgument);
  EXPECT_EQ(error.file, folder.path("a.png"));
}

TEST(Image, NamesTheLimit) {
  Bytes content = sample("rgb.bmp");
  content[19] = 0x41;
  const Error error = Image::fromMemory(content, "wide.bmp").error();
  EXPECT_EQ(error.code, ErrorCode::LimitExceeded);
  EXPECT_THAT(error.message(), HasSubstr("16384"));
}

TEST(Image, DoesNotTrustASizeBeyondTheBytes) {
  Bytes content = sample("rgb.bmp");
  content[19] = content[23] = 0x3F;
  EXPECT_THAT(Image::fromMemory(content).error().cause, HasSubstr("too short"));
}

TEST(Image, TgaKeepsItsOneBitOfAlphaAndMayRunFromTheRight) {
  const Bytes content = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 16, 0x11, 0x00, 0xFC, 0x1F, 0x00};
  EXPECT_THAT(Image::fromMemory(content).value().pixels,
              testing::ElementsAre(Rgba8{0, 0, 255, 0}, Rgba8{255, 0, 0, 255}));
}

TEST(Image, TextIsNoImage) {
  EXPECT_FALSE(Image::recognizes(asBytes("BMX bikes are not bitmaps")));
  EXPECT_THAT(Image::fromMemory(asBytes(R"({"skeleton": {"spine": "4.2"}})"), "a.png").error().message(),
              HasSubstr("a.png"));
  EXPECT_EQ(Image::load("no such.png").error().code, ErrorCode::NotFound);
}

TEST(Image, Unpremultiplies) {
  Image image = Image::filled({1, 1}, {128, 64, 0, 128});
  unpremultiply(image.pixels);
  EXPECT_EQ(image.at(0, 0), (Rgba8{255, 128, 0, 128}));
}

}  // namespace
}  // namespace butai
