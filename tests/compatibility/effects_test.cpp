// Stored effect files keep every value.

#include <gmock/gmock.h>

#include "butai/scene/particle_effect.hpp"
#include "compatibility/samples.hpp"

namespace butai::test {
namespace {

ParticleEffect storedEffect(std::string_view name) {
  return ParticleEffect::parse(readText(sample(name)), sample(name)).value();
}

template <class T>
using CurveKeys = std::vector<std::pair<float, T>>;

template <class T>
CurveKeys<T> keysOf(const std::vector<LifeKey<T>>& curve) {
  CurveKeys<T> keys;
  keys.reserve(curve.size());
  for (const LifeKey<T>& key : curve) keys.emplace_back(key.at, key.value);
  return keys;
}

template <class T>
std::pair<T, T> endsOf(const RandomRange<T>& range) {
  return {range.from, range.to};
}

TEST(StoredEffect, OfTheFirstReleaseKeepsEveryValue) {
  const ParticleEffect effect = storedEffect("1/stored/effect.json");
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
  EXPECT_EQ(all.image, sample("1/stored/cards.png"));
  EXPECT_EQ(all.grid, IVec2(2, 1));
  EXPECT_EQ(endsOf(all.color), std::pair(Color::rgb(0xff0000), Color::rgb(0x0000ff)));
  EXPECT_EQ(keysOf(all.colorOverLife), (CurveKeys<Color>{{0, Color{}}, {1, Color{}.withAlpha(0)}}));
  EXPECT_EQ(keysOf(all.sizeOverLife), (CurveKeys<float>{{0, 1}, {0.25F, 2}, {1, 0}}));
  EXPECT_EQ(keysOf(all.spinOverLife), (CurveKeys<float>{{0, 1}, {1, 0}}));

  EXPECT_EQ(effect.emitters[1].burst, 1);
  EXPECT_NEAR(effect.emitters[1].direction.y, 1, 1e-6);
  EXPECT_FALSE(effect.emitters[1].duration);
}

TEST(StoredEffect, KeepsTheKeysOfTheSecondRelease) {
  const ParticleEmitter all = storedEffect("2/effect.json").emitters.at(0);
  EXPECT_EQ(
      (std::array{endsOf(all.radialAcceleration), endsOf(all.tangentialAcceleration), endsOf(all.orbitRadius),
                  endsOf(all.endOrbitRadius.value()), endsOf(all.orbitSpeed), endsOf(all.endSize.value()),
                  endsOf(all.endRotation.value())}),
      (std::array<std::pair<float, float>, 7>{{{-10, 20}, {30, 30}, {40, 50}, {0, 5}, {90, 180}, {2, 4}, {270, 270}}}));
  EXPECT_EQ(endsOf(all.endColor.value()), std::pair(Color{0, 1, 0, 1}, Color{0, 0, 1, 0}));
  EXPECT_EQ(std::pair(all.colorVariance, all.endColorVariance), std::pair(Color{1, 0, 0, 0}, Color{0, 1, 0, 1}));
  EXPECT_EQ(all.aspect, 0.5F);
  EXPECT_TRUE(all.alignAtBirth && all.squareImageAlpha);
}

}  // namespace
}  // namespace butai::test
