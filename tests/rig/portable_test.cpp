// That a portable rig's bits are the same everywhere is for `rig-trace --hash` to show. These are its parts.

#include <array>

#include "butai/rig/crowd.hpp"
#include "rig/data/trigonometry.hpp"
#include "rigs.hpp"

namespace butai::test {
namespace {

TEST(Portable, AnglesAgreeWithTheLibrarys) {
  for (int step = -2000; step <= 2000; ++step) {
    const float degrees = static_cast<float>(step) * (step % 7 == 0 ? 977.7F : 0.45F);
    const Affine own = rig::portableAffine({3, 4}, degrees, {2, -1}), wanted = Affine::from({3, 4}, degrees, {2, -1});
    for (const auto part : {&Affine::a, &Affine::b, &Affine::c, &Affine::d, &Affine::x, &Affine::y})
      ASSERT_NEAR(own.*part, wanted.*part, 3e-7) << degrees;
    ASSERT_FLOAT_EQ(rig::portableRotation(wanted), wanted.rotation()) << degrees;
  }
  EXPECT_EQ(rig::portableAffine({0, 0}, 0), Affine());
  EXPECT_EQ(rig::portableRotation({.a = 0, .c = 0}), 0);
  EXPECT_FLOAT_EQ(rig::portableRotation({.a = -0.0F, .c = -0.0F}), -180);
}

TEST(Portable, PlaysAsAnOrdinaryRigDoesAndSharesACrowdWithIt) {
  const Rig portable = loaded(Rig::load(sourcePath("assets/fox/fox.json"), {.portable = true}));
  EXPECT_TRUE(portable.portable());
  EXPECT_FALSE(fox().portable());
  std::array puppets = {Puppet(portable), Puppet(portable), Puppet(fox())};
  for (Puppet& puppet : puppets) {
    puppet.setSkin("red");
    puppet.play(0, "run", {.loop = true});
  }
  Crowd crowd;
  for (int frame = 0; frame < 40; ++frame) {
    puppets[0].update(1.0 / 60);
    crowd.update(std::span(puppets).last(2), 1.0 / 60);
  }
  ASSERT_FALSE(drawn(puppets[0]).empty());
  EXPECT_EQ(drawn(puppets[0]), drawn(puppets[1]));
  EXPECT_THAT(drawn(puppets[0]), testing::Pointwise(testing::FloatNear(0.01F), drawn(puppets[2])));
}

}  // namespace
}  // namespace butai::test
