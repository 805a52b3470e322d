// Each size of batch spreads its work over the lanes in its own way, and all must give a puppet the same bits.

#include <filesystem>
#include <string>

#include "butai/rig/crowd.hpp"
#include "rigs.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

/// Repeats a text with the numbers from 0 in the place of each #.
std::string listOf(std::size_t count, std::string_view item) {
  std::string list;
  for (std::size_t i = 0; i < count; ++i) list += (i == 0 ? "" : ", ") + replaced(item, "#", std::to_string(i));
  return list;
}

/// Each leg has IK, a chain of two hairs with physics, and a weighted mesh that "squirm" deforms.
Rig centipede(std::size_t legs) {
  const auto each = [legs](std::string_view item) { return listOf(legs, item); };
  const std::string text =
      R"({"skeleton": {"spine": "4.2.0"}, "bones": [{"name": "root"}, )" +
      each(R"({"name": "goal#", "parent": "root", "x": 3#, "y": 20}, {"name": "hip#", "parent": "root", "x": #,
        "length": 30}, {"name": "knee#", "parent": "hip#", "x": 30, "length": 25}, {"name": "hair#", "parent": "knee#",
        "rotation": #, "length": 9}, {"name": "tip#", "parent": "hair#", "x": 9, "length": 7})") +
      R"(], "slots": [)" + each(R"({"name": "leg#", "bone": "hip#", "attachment": "box"},
        {"name": "tuft#", "bone": "tip#", "attachment": "hat"})") +
      R"(], "ik": [)" + each(R"({"name": "step#", "order": #, "bones": ["hip#", "knee#"], "target": "goal#"})") +
      R"(], "physics": [)" + each(R"({"name": "sway#", "order": 1#0, "bone": "hair#", "rotate": 1, "inertia": 0.5},
        {"name": "bob#", "order": 1#05, "bone": "tip#", "x": 1, "y": 0.5, "inertia": 0.4})") +
      R"(], "skins": [{"name": "default", "attachments": {)" +
      each(R"("tuft#": {"hat": {"width": 4, "height": 4}}, "leg#": {"box": {"type": "mesh", "hull": 5,
        "uvs": [0, 0, 1, 0, 1, 1, 0.5, 1, 0, 1], "triangles": [0, 1, 2, 0, 2, 3, 0, 3, 4],
        "vertices": [1, 2, 0, 0, 1,  2, 3, 9, 0, 0.5, 2, 4, 1, 0.5,  3, 5, 9, 9, 0.25, 1#, 1, 2, 0.5, 3, 2, 1, 0.25,
                     1, #, 4, 9, 1,  2, 0, 0, 9, 0.75, 4, 1, 7, 0.25]}})") +
      R"(}}], "animations": {"walk": {"bones": {)" +
      each(R"("goal#": {"translate": [{}, {"time": 0.2#, "x": 12, "y": -9}, {"time": 0.5}]})") +
      R"(}}, "squirm": {"attachments": {"default": {)" +
      each(R"("leg#": {"box": {"deform": [{}, {"time": 0.3#, "offset": 2, "vertices": [1, #, 3, 4]}]}})") + "}}}}}";
  return loaded(Rig::fromMemory(asBytes(text), kDollAtlas));
}

/// With `sameClip` they differ only in time, which lets a full batch sample into its lanes.
std::vector<Puppet> batchOf(const Rig& rig, std::size_t count, bool sameClip) {
  std::vector<Puppet> puppets;
  for (std::size_t i = 0; i < count; ++i) {
    Puppet& puppet = puppets.emplace_back(rig);
    puppet.setYDown(i % 3 == 1);
    puppet.play(0, sameClip ? 0 : i % rig.animations().size(), {.loop = true, .time = 0.11 * static_cast<double>(i)});
  }
  return puppets;
}

void expectSameInAnyBatch(const Rig& rig, std::size_t frames) {
  constexpr std::size_t kMost = 8;
  for (const bool sameClip : {false, true}) {
    std::vector<std::vector<Puppet>> batches;
    for (std::size_t count = 2; count <= kMost; ++count) batches.push_back(batchOf(rig, count, sameClip));
    std::vector<Puppet> alone = batchOf(rig, kMost, sameClip);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      std::vector<std::vector<float>> wanted;
      for (Puppet& puppet : alone) {
        puppet.setPosition({frame * frame, 0});
        puppet.update(0.07);
        wanted.push_back(drawn(puppet));
      }
      for (std::vector<Puppet>& batch : batches) {
        for (Puppet& puppet : batch) puppet.setPosition({frame * frame, 0});
        Crowd().update(batch, 0.07);
        for (std::size_t i = 0; i < batch.size(); ++i)
          ASSERT_EQ(drawn(batch[i]), wanted[i]) << rig.path() << ", puppet " << i << " of " << batch.size();
      }
    }
  }
}

TEST(BatchSizes, GiveTheSameBitsForEachKindOfConstraint) {
  for (const char* version : {"3.8", "4.2", "4.3"}) {
    for (const auto& file : std::filesystem::directory_iterator(syntheticPath(version))) {
      if (file.path().extension() != ".json") continue;
      const Rig rig = synthetic(version + ("/" + file.path().filename().string()));
      if (!rig.animations().empty()) expectSameInAnyBatch(rig, 4);
    }
  }
}

TEST(BatchSizes, GiveTheSameBitsForManyLimbs) {
  for (const std::size_t legs : {3, 70}) expectSameInAnyBatch(centipede(legs), 5);
}

TEST(BatchSizes, GiveTheSameBitsInACrowdThatOutgrowsTheCache) {
  const Rig rig = centipede(70);
  std::vector<Puppet> crowd = batchOf(rig, 2600, false), alone = batchOf(rig, 19, false);
  for (int frame = 0; frame < 2; ++frame) {
    Crowd().update(crowd, 0.07);
    for (std::size_t i = 0; i < alone.size(); ++i) {
      alone[i].update(0.07);
      ASSERT_EQ(drawn(crowd[i]), drawn(alone[i])) << i;
    }
  }
}

TEST(BatchSizes, AllocateNothingInASteadyFrame) {
  for (const Rig& rig : {centipede(5), synthetic("4.2/clip-animated.json"), synthetic("4.2/path-keys.json")}) {
    for (const std::size_t count : {1, 3, 8}) {
      std::vector<Puppet> puppets = batchOf(rig, count, false);
      Crowd crowd;
      const auto play = [&] {
        for (int frame = 0; frame < 60; ++frame) crowd.update(puppets, 0.07);
        return allocations().calls;
      };
      const std::size_t before = play();
      EXPECT_EQ(play(), before) << rig.path() << ", " << count;
    }
  }
}

}  // namespace
}  // namespace butai::test
