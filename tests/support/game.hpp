#pragma once

#include <ostream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "butai/butai.hpp"
#include "support/files.hpp"

namespace butai::test {

constexpr Rgba8 kRed{255, 0, 0, 255};
constexpr Rgba8 kGreen{0, 255, 0, 255};
constexpr Rgba8 kBlue{0, 0, 255, 255};
constexpr Rgba8 kWhite{255, 255, 255, 255};
constexpr Rgba8 kBlack{0, 0, 0, 255};

/// For EXPECT_TRUE: whether no channel is further off than rounding explains.
inline testing::AssertionResult looksLike(Rgba8 got, Rgba8 want, int slack = 2) {
  const auto isNear = [slack](int a, int b) { return std::abs(a - b) <= slack; };
  if (isNear(got.r, want.r) && isNear(got.g, want.g) && isNear(got.b, want.b) && isNear(got.a, want.a)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "got " << +got.r << " " << +got.g << " " << +got.b << " " << +got.a << ", want "
                                     << +want.r << " " << +want.g << " " << +want.b << " " << +want.a;
}

inline testing::AssertionResult isAt(Vec2 got, Vec2 want, float slack = 0.01F) {
  if (std::abs(got.x - want.x) <= slack && std::abs(got.y - want.y) <= slack) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got " << got.x << ", " << got.y << "; want " << want.x << ", " << want.y;
}

inline bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline Texture solid(Rgba8 color, IVec2 size = {20, 20}) { return Texture(Image::filled(size, color)); }

inline std::string pngOf(const Image& image) { return std::string(asText(*encodePng(image))); }
inline std::string pngOf(Rgba8 color, IVec2 size = {20, 20}) { return pngOf(Image::filled(size, color)); }

/// A game of 100 x 100 on black, whose assets are in a new folder, and whose warnings are kept.
class Game : public testing::Test {
 protected:
  explicit Game(Output output = Output::None, Scheduler* scheduler = nullptr, IVec2 size = {100, 100})
      : app({.size = size,
             .background = {0, 0, 0, 1},
             .output = output,
             .scheduler = scheduler,
             .assets = {.folders = {folder.path()},
                        .onWarning = [this](const Error& warning) { warnings.push_back(warning.message()); }}}) {}
  void SetUp() override { ASSERT_TRUE(app.status()) << app.status().error().message(); }

  [[nodiscard]] Stage& stage() const { return app.stage(); }
  void save(std::string_view name, std::string_view content) const { (void)folder.write(name, content); }
  /// Takes in what has been saved, and runs a frame.
  void reload() {
    app.assets().finish();
    app.step();
  }
  Ref<Sprite> addSquare(Rgba8 color, Vec2 position = {50, 50}) {
    Ref<Sprite> sprite = stage().add<Sprite>(solid(color));
    sprite->setPosition(position);
    return sprite;
  }

  TempFolder folder;
  std::vector<std::string> warnings;
  std::vector<std::string> log;
  App app;
};

using Log = std::vector<std::string>;

}  // namespace butai::test
