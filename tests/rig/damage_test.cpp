// Seeded property tests. The fuzzers go further; see CONTRIBUTING.md.

#include <random>

#include "exercise.hpp"
#include "rigs.hpp"

namespace butai::test {
namespace {

Result<Rig> withPlaceholders(std::string_view content) {
  return Rig::fromMemory(asBytes(content), Atlas(), {.allowMissingRegions = true}, "damaged.skel");
}

TEST(Damage, EveryTruncationIsAnErrorThatNamesTheFile) {
  std::vector<std::string> files = {std::string(kDoll)};
  for (const char* name : {"4.1/sequences.skel", "4.2/sequences.skel", "4.3/sequences.skel"})
    files.push_back(readText(syntheticPath(name)));
  for (const std::string version : {"2.1", "3.0", "3.1", "3.2", "3.3", "3.4", "3.5"}) {
    for (const char* name : {"/all.skel", "/all-nonessential.skel"})
      files.push_back(readText(syntheticPath(version + name)));
  }
  for (const char* name : {"1.x/all.json", "2.1/all.json", "3.4/no-version.json"}) {
    const std::string text = readText(syntheticPath(name));
    files.push_back(text.substr(0, text.rfind('}') + 1));
  }
  for (const std::string_view whole : files) {
    ASSERT_TRUE(withPlaceholders(whole));
    for (std::size_t size = 0; size < whole.size(); ++size) {
      const Result<Rig> rig = withPlaceholders(std::string(whole.substr(0, size)));
      ASSERT_FALSE(rig) << size;
      ASSERT_EQ(rig.error().file, "damaged.skel");
    }
  }
}

TEST(Damage, AChangedByteIsRefusedOrPlays) {
  std::mt19937 random(1);
  for (const char* name :
       {"4.2/sequences.skel", "4.3/sequences.skel", "3.6/mixer.json", "4.3/path-keys.json", "2.1/all.skel",
        "3.0/all.skel", "3.1/all.skel", "3.2/all.skel", "3.4/all.skel", "1.x/all.json", "3.1/all.json"}) {
    const std::string whole = readText(syntheticPath(name));
    int refused = 0, played = 0;
    for (int round = 0; round < 200; ++round) {
      std::string damaged = whole;
      damaged[random() % damaged.size()] = static_cast<char>(whole[0] == '{' ? '0' + (random() % 10) : random());
      const Result<Rig> rig = withPlaceholders(damaged);
      if (rig) exercise(*rig);
      ++(rig ? played : refused);
    }
    EXPECT_GT(refused, 0) << name;
    EXPECT_GT(played, 0) << name;
  }
}

/// Calls the track API at random, with numbers that are often senseless.
class Monkey {
 public:
  Monkey(const Rig& rig, unsigned seed) : puppet(rig), random_(seed) {}

  void act() {
    const int track = static_cast<int>(pick(3));
    const std::size_t animation = pick(puppet.rig().animations().size());
    const TrackOptions options = {.loop = coin(),
                                  .mix = number(),
                                  .delay = coin() ? 0 : number(),
                                  .reverse = pick(5) == 0,
                                  .additive = pick(5) == 0};
    TrackEntry& entry = entries_[pick(entries_.size())];
    switch (pick(20)) {
      case 0:
      case 1:
      case 2:
        entry = puppet.play(track, animation, options);
        break;
      case 3:
        entry = puppet.queue(track, animation, options);
        break;
      case 4:
        entry = puppet.fadeOut(track, number());
        break;
      case 5:
        entry = puppet.queueFadeOut(track, number(), number());
        break;
      case 6:
        coin() ? puppet.clear(track) : puppet.fadeOutAll(number());
        break;
      case 7:
        entry.setAlpha(static_cast<float>(number())).setTimeScale(number());
        break;
      case 8:
        entry.setLoopStart(number()).setLoopEnd(number()).setLastTime(number());
        break;
      case 9:
        entry.setTrackTime(number()).setTrackEnd(number());
        break;
      case 10:
        entry.setAnimation(animation).setAnimationTime(number());
        break;
      case 11:
        entry.setMixDuration(number()).setMixTime(number()).setDelay(number());
        break;
      case 12:
        entry.setAdditive(coin()).setHoldPrevious(coin()).setShortestRotation(coin());
        break;
      case 13:
        puppet.setScale({number(), number()});
        break;
      case 14:
        puppet.setSkin(pick(puppet.rig().skins().size()));
        break;
      case 15:
        pick(8) == 0 ? puppet.setRig(puppet.rig()) : puppet.setRootMotion(RootMotion{.bone = 1});
        break;
      default:
        puppet.update(pick(10) == 0 ? number() : 0.05);
        break;
    }
  }

  Puppet puppet;

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }
  bool coin() { return pick(2) == 0; }
  double number() {
    constexpr std::array kOdd = {
        0.0, 0.0, 1.0, -1.0, 1e-30, 1e11, -1e11, 1e300, std::numeric_limits<double>::quiet_NaN()};
    const double odd = kOdd[pick(kOdd.size())];
    return pick(4) != 0   ? static_cast<double>(pick(100)) / 64
           : odd == 1e300 ? std::numeric_limits<double>::infinity()
                          : odd;
  }

  std::mt19937 random_;
  std::array<TrackEntry, 6> entries_;
};

TEST(RandomTrackCalls, NeverYieldAPoseThatIsNotFinite) {
  unsigned seed = 0;
  for (const char* name : {"3.6/mixer.json", "3.7/mixer.json", "3.8/mixer.json", "4.0/mixer.json", "4.2/mixer.json",
                           "4.3/mixer.json", "4.2/physics-keys.json", "4.3/slider-time.json", "4.2/clip-animated.json",
                           "4.2/skin-bones.json", "2.1/all.json", "3.4/all.json"}) {
    const Rig rig = loaded(
        Rig::load(syntheticPath(name), {.atlas = syntheticPath("shapes.atlas"), .onMisuse = [](const Error&) {}}));
    for (int run = 0; run < 4; ++run) {
      Monkey monkey(rig, ++seed);
      for (int call = 0; call < 500; ++call) {
        monkey.act();
        const DrawList list = monkey.puppet.drawList();
        requireSound(list, rig.pages().size());
        for (const Vec2 point : list.positions)
          ASSERT_TRUE(std::isfinite(point.x + point.y)) << name << ", seed " << seed;
        ASSERT_TRUE(std::isfinite(monkey.puppet.rootMotion().x)) << name << ", seed " << seed;
      }
    }
  }
}

}  // namespace
}  // namespace butai::test
