// An update skips what it can: bones that nothing shows, idle constraints, and the stored pose of a puppet that plays
// one clip. None of that happens to a puppet whose bones are read in every frame, so the two must agree to the bit.

#include <filesystem>
#include <random>

#include "butai/rig/crowd.hpp"
#include "random_rig.hpp"

namespace butai::test {
namespace {

constexpr std::size_t kPuppets = 11;

/// Does one of the things that a game might, or more often nothing.
void meddle(Puppet& puppet, std::uint32_t dice) {
  const Rig& rig = puppet.rig();
  const std::size_t pick = dice / 400, animation = pick % rig.animations().size();
  switch (dice % 400) {
    case 0:
    case 1:
    case 2:
      puppet.play(0, animation, {.loop = true, .mix = pick % 2 == 0 ? 0.1 : 0});
      break;
    case 3:
      puppet.play(0, animation, {.loop = pick % 2 == 0, .timeScale = 2, .reverse = pick % 3 == 0});
      break;
    case 4:
      puppet.play(1, animation);
      puppet.queueFadeOut(1, 0.05, 0.1);
      break;
    case 5:
      puppet.setSkin(pick % rig.skins().size());
      break;
    case 6:
      puppet.slot(pick % rig.slots().size()).setAttachment("");
      break;
    case 7:
      puppet.bone(pick % rig.bones().size()).setPose({.position = {3, 4}, .rotation = 20});
      break;
    case 8:
      puppet.resetPose();
      break;
    case 9:
      puppet.setColor({1, static_cast<float>(pick % 5) / 4, 1, pick % 4 == 0 ? 0.F : 1.F});
      break;
    case 10:
      puppet.current(0).setTrackTime(pick % 2 == 0 ? -0.1 : 0.4);
      break;
    case 11:
      puppet.setSkinningOnUpdate(pick % 2 == 0);
      break;
    case 12:
      puppet.pose();
      break;
    case 13:
      puppet.bone(pick % rig.bones().size()).setOverride({.rotation = 25, .additive = pick % 3 == 0});
      break;
    case 14:
      pick % 2 == 0 ? puppet.bone(pick / 2 % rig.bones().size()).pin({20, 30})
                    : puppet.bone(pick / 2 % rig.bones().size()).setOverride({.scale = Vec2(2, 0.5F)});
      break;
    case 15:
      for (std::size_t bone = 0; bone < rig.bones().size(); ++bone) puppet.bone(bone).clearOverride();
      break;
    case 16:
      if (rig.constraints().empty()) break;
      puppet.setConstraintMix(pick % rig.constraints().size(), pick % 3 == 0 ? std::nullopt : std::optional(0.5F));
      break;
    default:
      puppet.setPosition({dice % 7, dice % 5});
  }
}

std::vector<std::string> eventsOf(Puppet& puppet) {
  std::vector<std::string> events;
  while (const std::optional<TrackEvent> event = puppet.pollEvent()) {
    events.push_back(std::to_string(static_cast<int>(event->type)) + std::string(event->name));
  }
  return events;
}

std::vector<float> answersOf(const Puppet& puppet, std::uint32_t dice) {
  const Rig& rig = puppet.rig();
  std::vector<float> numbers;
  for (std::size_t i = 0; i < rig.slots().size() && dice % 3 == 0; ++i) {
    for (const Vec2 vertex : puppet.slot(i).vertices()) numbers.insert(numbers.end(), {vertex.x, vertex.y});
  }
  for (std::size_t i = 0; i < rig.bones().size() && dice % 3 == 1; ++i) {
    const BonePose pose = puppet.bone(i).pose();
    numbers.insert(numbers.end(), {pose.position.x, pose.position.y, pose.rotation, pose.scale.x, pose.shear.y});
  }
  for (std::size_t i = 0; i < rig.bones().size() && dice % 3 == 2; ++i) {
    const Affine world = puppet.bone(i).world();
    numbers.insert(numbers.end(), {world.a, world.b, world.c, world.d, world.x, world.y});
  }
  return numbers;
}

/// Keeps a puppet's list as a renderer would, taking over only what each says has changed.
class KeptList {
 public:
  void follow(const DrawList& list) {
    uvs_.resize(list.uvs.size());
    colors_.resize(list.colors.size());
    darkColors_.resize(list.darkColors.size());
    if (revision_ != list.revision) {
      const VertexRange all = {0, static_cast<std::uint32_t>(list.uvs.size())};
      const DrawChanges changes = revision_ == list.changes.since ? list.changes : DrawChanges{.vertices = {&all, 1}};
      indices_.resize(changes.keptIndices);
      indices_.insert(indices_.end(), list.indices.begin() + changes.keptIndices, list.indices.end());
      for (const VertexRange range : changes.vertices) {
        for (std::size_t i = range.first; i < range.first + range.count; ++i) {
          uvs_.at(i) = list.uvs[i];
          colors_[i] = list.colors[i];
          if (!darkColors_.empty()) darkColors_[i] = list.darkColors[i];
        }
      }
    }
    revision_ = list.revision;
  }

  [[nodiscard]] bool holds(const DrawList& list) const {
    return std::ranges::equal(uvs_, list.uvs) && std::ranges::equal(colors_, list.colors) &&
           std::ranges::equal(darkColors_, list.darkColors) && std::ranges::equal(indices_, list.indices);
  }

 private:
  std::uint64_t revision_ = 0;
  std::vector<Vec2> uvs_;
  std::vector<Rgba8> colors_, darkColors_;
  std::vector<std::uint16_t> indices_;
};

std::vector<Puppet> playersOf(const Rig& rig) {
  std::vector<Puppet> puppets;
  for (std::size_t i = 0; i < kPuppets; ++i) {
    Puppet& puppet = puppets.emplace_back(rig);
    puppet.setSkin(i % rig.skins().size());
    puppet.setScale({i % 3 == 0 ? -1 : 1, 1});
    puppet.setYDown(i % 4 == 0);
    puppet.play(0, i / 3 % rig.animations().size(), {.loop = true, .time = 0.13 * static_cast<double>(i)});
  }
  return puppets;
}

void expectSameAsWatched(const Rig& rig) {
  if (rig.animations().empty() || rig.slots().empty() || rig.skins().empty()) return;
  std::vector<Puppet> hurried = playersOf(rig), watched = playersOf(rig);
  // A puppet with a slot overridden builds its own draw mesh.
  for (Puppet& puppet : watched) puppet.slot(0).setVisible(true);
  std::seed_seq seed = {rig.bones().size(), rig.attachments().size()};
  std::mt19937 dice(seed);
  Crowd crowd;
  std::array<KeptList, kPuppets> kept;
  for (int frame = 0; frame < 120; ++frame) {
    crowd.update(std::span(hurried).subspan(1), 0.03);
    hurried.front().update(0.03);
    for (std::size_t i = 0; i < kPuppets; ++i) {
      watched[i].update(0.03);
      std::ignore = watched[i].bone(0).pose();
      std::ignore = watched[i].bone(0).world();
      const auto roll = static_cast<std::uint32_t>(dice());
      ASSERT_EQ(drawn(hurried[i]), drawn(watched[i])) << rig.path() << " frame " << frame;
      ASSERT_EQ(eventsOf(hurried[i]), eventsOf(watched[i])) << rig.path() << " frame " << frame;
      kept[i].follow(hurried[i].drawList());
      ASSERT_TRUE(kept[i].holds(hurried[i].drawList())) << rig.path() << " frame " << frame;
      meddle(hurried[i], roll);
      meddle(watched[i], roll);
      if (roll % 101 != 0) continue;
      ASSERT_EQ(answersOf(hurried[i], roll), answersOf(watched[i], roll)) << rig.path() << " frame " << frame;
    }
  }
}

class FastPaths : public testing::TestWithParam<const char*> {};

TEST_P(FastPaths, ChangeNothing) {
  std::size_t rigs = 0;
  for (const auto& file : std::filesystem::directory_iterator(syntheticPath(GetParam()))) {
    if (file.path().extension() != ".json") continue;
    expectSameAsWatched(synthetic(std::string(GetParam()) + "/" + file.path().filename().string()));
    ++rigs;
  }
  EXPECT_GT(rigs, 10U);
}

INSTANTIATE_TEST_SUITE_P(Versions, FastPaths, testing::Values("3.6", "3.8", "4.0", "4.2", "4.3"));

TEST(FastPathsUnderStackedConstraints, ChangeNothing) {
  for (const char* version : {"2.1", "3.0", "3.4", "4.0", "4.2", "4.3"}) {
    for (std::uint32_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
      SCOPED_TRACE(version + (" seed " + std::to_string(seed)));
      expectSameAsWatched(RandomRig(version, seed).load());
    }
  }
}

TEST(FastPathsOfOldVersions, ChangeNothing) {
  for (const char* name : {"1.x/all.json", "2.1/all.skel", "2.1/bone-flips.json", "2.1/ik-long-chain.json",
                           "3.0/all.skel", "3.2/all.skel", "3.4/all.skel", "3.4/inherit.json", "3.4/ik-twice.json",
                           "3.4/constraint-order.json", "3.5/no-scale-shear.json"}) {
    expectSameAsWatched(synthetic(name));
  }
}

TEST(FastPathsOfSpineThree, LoseNoTurnsThatAPartialIkMixShows) {
  constexpr std::string_view kArm = R"({"skeleton": {"spine": "3.8.99"},
    "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "length": 9}, {"name": "goal", "parent": "root", "y": 9},
              {"name": "idle", "parent": "root"}],
    "ik": [{"name": "aim", "bones": ["arm"], "target": "goal", "mix": 0.25}],
    "transform": [{"name": "count", "order": 1, "bones": ["idle"], "target": "goal", "local": true, "relative": true}],
    "animations": {"swing": {"bones": {"arm": {"rotate": [{}, {"time": 1, "angle": FIRST}, {"time": 2, "angle": SECOND},
                                                          {"time": 3}]}}}}})";
  for (const auto& [first, second] : {std::pair("300", "-680"), std::pair("120", "-120")}) {
    const std::string text = replaced(replaced(kArm, "FIRST", first), "SECOND", second);
    // A constraint that adds the arm's own angle to another bone's has every turn counted.
    const std::string counted = replaced(text, R"("target": "goal", "local")", R"("target": "arm", "local")");
    std::array puppets = {Puppet(loaded(Rig::fromMemory(asBytes(text), kDollAtlas))),
                          Puppet(loaded(Rig::fromMemory(asBytes(counted), kDollAtlas)))};
    for (Puppet& puppet : puppets) puppet.play(0, "swing", {.loop = true});
    for (int frame = 0; frame < 40; ++frame) {
      for (Puppet& puppet : puppets) puppet.update(0.23);
      ASSERT_NEAR(puppets[0].bone("arm").world().a, puppets[1].bone("arm").world().a, 1e-4) << first << ", " << frame;
    }
  }
}

TEST(FastPathsOfTheFox, ChangeNothing) { expectSameAsWatched(fox()); }

}  // namespace
}  // namespace butai::test
