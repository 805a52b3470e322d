// Files that were stored with the first release still open, and mean what they meant.

#include <gmock/gmock.h>

#include "butai/json/internal/reader.hpp"
#include "butai/scene/particle_effect.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {
namespace {

std::string stored(const std::string& name) { return sourcePath("tests/compatibility/data/1/stored/" + name); }

template <class T>
std::pair<T, T> endsOf(const RandomRange<T>& range) {
  return {range.from, range.to};
}

TEST(Release1, AnEffectKeepsEveryValue) {
  const ParticleEffect effect = ParticleEffect::parse(readText(stored("effect.json")), stored("effect.json")).value();
  EXPECT_EQ(effect.prewarm, 0.5);
  ASSERT_EQ(effect.emitters.size(), 2U);
  const ParticleEmitter& all = effect.emitters[0];
  EXPECT_EQ(all.name, "火の粉");
  EXPECT_EQ((std::array<double, 5>{all.rate, all.delay, all.duration.value(), all.repeatEvery.value(), all.stretch}),
            (std::array<double, 5>{20, 0.25, 2, 3, 0.125}));
  EXPECT_EQ(std::pair(all.burst, all.limit), std::pair(5, 400));
  EXPECT_EQ(endsOf(all.lifetime), std::pair(Seconds(1), Seconds(2)));
  EXPECT_EQ(std::tuple(all.space, all.shape, all.blend),
            std::tuple(ParticleSpace::Local, EmitterShape::Ring, Blend::Additive));
  EXPECT_EQ((std::array{all.area, all.offset, all.direction, all.gravity}),
            (std::array{Vec3(80, 40, 20), Vec3(0, -10, 0), Vec3(1, 0, 0), Vec3(0, 98, 0)}));
  EXPECT_EQ((std::array{endsOf(all.speed), endsOf(all.size), endsOf(all.rotation), endsOf(all.spin)}),
            (std::array<std::pair<float, float>, 4>{{{50, 150}, {8, 16}, {0, 90}, {30, 30}}}));
  EXPECT_EQ(std::pair(all.spread, all.drag), std::pair(45.0F, 0.5F));
  EXPECT_TRUE(all.cone && all.outward && all.alignToMotion);
  EXPECT_EQ(all.image, stored("cards.png"));
  EXPECT_EQ(all.grid, IVec2(2, 1));
  EXPECT_EQ(endsOf(all.color), std::pair(Color::rgb(0xff0000), Color::rgb(0x0000ff)));
  EXPECT_EQ(all.colorOverLife.at(1).value, Color{}.withAlpha(0));
  EXPECT_EQ(std::pair(all.sizeOverLife.at(1).at, all.sizeOverLife.at(1).value), std::pair(0.25F, 2.0F));
  EXPECT_EQ(all.spinOverLife.at(1).at, 1);

  EXPECT_NEAR(effect.emitters[1].direction.y, 1, 1e-6);
  EXPECT_FALSE(effect.emitters[1].duration);
}

TEST(Release1, AScenarioEndsInTheSamePose) {
  const Finished run = runProgram({programPath("butai"), "trace", stored("scenario.json")});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::HasSubstr("\"tick\""));
  const json::Document sample(run.out.substr(run.out.rfind('\n', run.out.size() - 2) + 1), "trace");
  // The arm stands 10 to the right and has risen by half of 30, both at a scale of 2, on a skeleton at x = 100.
  const json::Value::Elements arm = sample.root()["bones"]["arm"].elements();
  EXPECT_FLOAT_EQ(arm[4].number(), 120);
  EXPECT_FLOAT_EQ(arm[5].number(), 30);
}

}  // namespace
}  // namespace butai::test
