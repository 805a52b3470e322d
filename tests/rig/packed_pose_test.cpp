// A packed pose is read here as a vertex shader reads it, and must give the triangles of a twin's draw list.

#include "butai/rig/internal/packed_pose.hpp"

#include <bit>
#include <map>
#include <random>

#include "butai/rig/crowd.hpp"
#include "rigs.hpp"
#include "support/allocations.hpp"

namespace butai::test {
namespace {

using rig::PackedPose;
using rig::Packing;
using rig::Texel;

struct ShadedCorner {
  Vec2 position, uv;
  std::uint32_t color, dark, page;
  Blend blend;

  [[nodiscard]] bool matches(const ShadedCorner& other) const {
    return std::abs(position.x - other.position.x) < 1e-3F && std::abs(position.y - other.position.y) < 1e-3F &&
           uv == other.uv && color == other.color && dark == other.dark && page == other.page && blend == other.blend;
  }
};
using ShadedTriangles = std::vector<std::array<ShadedCorner, 3>>;

/// Leaves out those with no area on the page, such as the second of a quad that holds one.
void keepTriangle(ShadedTriangles& all, const ShadedCorner& a, const ShadedCorner& b, const ShadedCorner& c) {
  if (a.uv != b.uv && b.uv != c.uv && c.uv != a.uv) all.push_back({a, b, c});
}

class PackedReader {
 public:
  explicit PackedReader(const PackedPose& pose) : pose_(pose), meshes_(pose.meshes->texels) {}

  [[nodiscard]] ShadedTriangles triangles() const {
    ShadedTriangles all;
    for (const rig::PackedRun& run : pose_.runs) {
      for (std::uint32_t quad = 0; quad < run.quads; ++quad) {
        const std::array corners = {corner(run, quad, 0), corner(run, quad, 1), corner(run, quad, 2),
                                    corner(run, quad, 3)};
        keepTriangle(all, corners[0], corners[1], corners[2]);
        keepTriangle(all, corners[2], corners[3], corners[0]);
      }
    }
    return all;
  }

 private:
  static Vec2 pointAt(const Texel& texel, std::size_t word) {
    return {std::bit_cast<float>(texel[word]), std::bit_cast<float>(texel[word + 1])};
  }
  [[nodiscard]] Vec2 pairAt(std::size_t pair) const { return pointAt(pose_.record[pair / 2], 2 * (pair % 2)); }

  [[nodiscard]] Vec2 moved(std::uint32_t bone, Vec2 point, float weight) const {
    const std::size_t group = bone / 32;
    const std::uint32_t* words = &pose_.record[group / 2][2 * (group % 2)];
    EXPECT_NE(words[0] & (1U << (bone % 32)), 0U);
    const std::size_t pair = words[1] + (3 * std::popcount(words[0] & ((1U << (bone % 32)) - 1)));
    const Vec2 crosswise = point * pairAt(pair + 1);
    return (point * pairAt(pair)) + Vec2(crosswise.y, crosswise.x) + (weight * pairAt(pair + 2));
  }

  [[nodiscard]] ShadedCorner corner(const rig::PackedRun& run, std::uint32_t quad, std::uint32_t index) const {
    const auto shaded = [&](Vec2 position, Vec2 uv, const Texel& part) -> ShadedCorner {
      return {position, uv,
              part[0],  part[1] & 0xFFFFFFU,
              run.page, (part[1] & PackedPose::kAdditive) != 0 ? Blend::Additive : run.blend};
    };
    if (run.loose) {
      const Texel& own = pose_.record[run.first + 1 + (4 * quad) + index];
      return shaded(pointAt(own, 0), pointAt(own, 2), pose_.record[run.first]);
    }
    const std::uint32_t number = run.first + quad;
    const rig::QuadGroup group = pose_.groups[number / 32];
    const Texel& part = pose_.parts[group.before + std::popcount(group.starts << (31 - (number % 32)))];
    const Texel& corners = meshes_.at(part[2] + number);
    const std::uint32_t vertexNumber = (corners[index / 2] >> (16 * (index % 2))) & 0xFFFFU;
    const Texel& vertex = meshes_.at(corners[2] + vertexNumber);
    const Vec2 uv = pointAt(vertex, 0);
    if (part[3] != 0) return shaded(pairAt(part[3] + vertexNumber), uv, part);
    if (corners[3] != rig::PackedMeshes::kWeighted) return shaded(moved(corners[3], pointAt(vertex, 2), 1), uv, part);
    Vec2 sum(0);
    for (const Texel& pull : std::span(meshes_).subspan(vertex[2], vertex[3]))
      sum += moved(pull[3], pointAt(pull, 0), std::bit_cast<float>(pull[2]));
    return shaded(sum, uv, part);
  }

  const PackedPose& pose_;
  const std::vector<Texel>& meshes_;
};

ShadedTriangles trianglesOf(const DrawList& list) {
  ShadedTriangles all;
  for (const DrawBatch& batch : list.batches) {
    const auto corner = [&](std::size_t index) -> ShadedCorner {
      const std::size_t at = batch.firstVertex + list.indices[index];
      const std::uint32_t dark = list.darkColors.empty() ? 0 : std::bit_cast<std::uint32_t>(list.darkColors[at]);
      return {list.positions[at], list.uvs[at], std::bit_cast<std::uint32_t>(list.colors[at]),
              dark & 0xFFFFFFU,   batch.page,   batch.blend};
    };
    for (std::size_t i = batch.firstIndex; i < batch.firstIndex + batch.indexCount; i += 3)
      keepTriangle(all, corner(i), corner(i + 1), corner(i + 2));
  }
  return all;
}

testing::AssertionResult packsAs(Puppet& packed, const Puppet& twin) {
  const PackedPose& pose = Packing::poseOf(packed);
  const DrawList list = twin.drawList();
  const ShadedTriangles got = PackedReader(pose).triangles(), wanted = trianglesOf(list);
  std::size_t counted = 0;
  for (const rig::PackedRun& run : pose.runs) counted += run.triangles;
  if (got.size() != wanted.size() || counted != list.indices.size() / 3)
    return testing::AssertionFailure() << got.size() << " triangles, and " << wanted.size() << " wanted";
  const Rect loose = packed.looseBounds();
  const Rect box = Rect::between(loose.low() - 0.01F, loose.high() + 0.01F);
  for (std::size_t i = 0; i < got.size(); ++i) {
    for (const ShadedCorner& corner : wanted[i]) {
      if (std::ranges::none_of(got[i], [&](const ShadedCorner& own) { return own.matches(corner); }))
        return testing::AssertionFailure() << "triangle " << i << " differs";
      if (!box.contains(corner.position)) return testing::AssertionFailure() << "triangle " << i << " is out of bounds";
    }
  }
  return testing::AssertionSuccess();
}

void changeLook(Puppet& puppet, std::uint32_t dice) {
  const Rig& rig = puppet.rig();
  const std::size_t pick = dice / 24;
  const Slot slot = puppet.slot(pick % rig.slots().size());
  const std::size_t kind = dice % 24;
  if (kind < 3) puppet.play(pick % 3 == 0 ? 1 : 0, pick % rig.animations().size(), {.loop = true, .mix = 0.2});
  if (kind == 3) puppet.setSkin(pick % rig.skins().size());
  if (kind == 4) puppet.setColor({1, 0.5F, 1, pick % 3 == 0 ? 0.0F : 0.8F});
  if (kind == 5) slot.setTint({0.5F, 1, 1, pick % 5 == 0 ? 0.0F : 1.0F});
  if (kind == 6) slot.setVisible(pick % 5 != 0);
  if (kind == 7) slot.setImage(pick % 5 < 2 ? std::nullopt : std::optional(LooseImage{.page = 3, .size = {900, 7}}));
  if (kind == 8) puppet.resetSlots();
  if (kind == 9) puppet.bone(pick % rig.bones().size()).setOverride({.rotation = 30});
  if (kind == 10) puppet.setScale({-1, 1});
}

class PackedPoses : public testing::TestWithParam<const char*> {};

TEST_P(PackedPoses, HoldTheTrianglesOfTheDrawListWhateverChangesAndWhoeverAsksFirst) {
  const Rig rig = synthetic(GetParam());
  std::vector<Puppet> puppets;
  // Twins lie side by side, so a batch holds both kinds.
  for (std::size_t i = 0; i < 6; ++i) {
    Packing::setEnabled(puppets.emplace_back(rig), i % 2 == 0);
    puppets.back().play(0, i / 2 % rig.animations().size(), {.loop = true});
  }
  Crowd crowd;
  std::seed_seq seed = {rig.slots().size(), rig.bones().size()};
  std::mt19937 dice(seed);
  std::map<std::uint64_t, std::vector<Texel>> partsOfHash;
  std::map<std::vector<Texel>, std::uint64_t> hashOfParts;
  for (int frame = 0; frame < 40; ++frame) {
    crowd.update(puppets, 0.07);
    for (std::size_t i = 0; i < puppets.size(); i += 2) {
      // The first pair is left alone, and so keeps to the fast paths.
      const auto change = static_cast<std::uint32_t>(dice());
      for (std::size_t twin = i; i > 0 && twin < i + 2; ++twin) changeLook(puppets[twin], change);
      if (i > 0 && dice() % 4 == 0) {
        ASSERT_EQ(drawn(puppets[i]), drawn(puppets[i + 1])) << "frame " << frame;
      }
      if (i > 0 && dice() % 16 == 0) Packing::setEnabled(puppets[i], false);
      if (dice() % 4 == 0) continue;
      ASSERT_TRUE(packsAs(puppets[i], puppets[i + 1])) << "frame " << frame << ", puppet " << i;
      const PackedPose& pose = Packing::poseOf(puppets[i]);
      const std::vector parts(pose.parts.begin(), pose.parts.end());
      ASSERT_EQ(partsOfHash.emplace(pose.partsHash, parts).first->second, parts);
      ASSERT_EQ(hashOfParts.emplace(parts, pose.partsHash).first->second, pose.partsHash);
    }
  }
  EXPECT_EQ(drawn(puppets[0]), drawn(puppets[1]));
}

INSTANTIATE_TEST_SUITE_P(Rigs, PackedPoses,
                         testing::Values("3.6/clip-concave.json", "3.8/deform.json", "4.2/clip-animated.json",
                                         "4.2/clip-weighted.json", "4.2/colors.json", "4.2/deform.json",
                                         "4.2/draw-order.json", "4.2/linked-meshes.json", "4.2/mixer.json",
                                         "4.2/sequences.json", "4.2/skin-bones.json", "4.3/clip-inverse.json",
                                         "4.3/linked-mesh-other-slot.json", "4.3/slider-time.json"));

TEST(PackedPose, FollowsAChangeOfRig) {
  Puppet packed(doll()), twin(doll());
  EXPECT_TRUE(packsAs(packed, twin));
  const Rig other = fox();
  for (Puppet* puppet : {&packed, &twin}) {
    puppet->setRig(other);
    puppet->play(0, "run");
    puppet->update(0.3);
  }
  EXPECT_TRUE(packsAs(packed, twin));
}

TEST(PackedPose, AFollowedSlotEndsARunAndHasItsBonePosed) {
  const Rig rig = fox();
  Puppet packed(rig), twin(rig);
  const std::size_t held = rig.findSlot("held").value();
  EXPECT_EQ(Packing::follow(packed, held), nullptr);
  const std::size_t runs = Packing::poseOf(packed).runs.size();
  EXPECT_EQ(Packing::follow(packed, held), nullptr);
  for (Puppet* puppet : {&packed, &twin}) {
    puppet->play(0, "attack");
    puppet->setColor({1, 1, 1, 0.5F});
    puppet->update(0.2);
  }
  const rig::FollowedSlot* followed = Packing::follow(packed, held);
  ASSERT_NE(followed, nullptr);
  EXPECT_EQ(followed->world, twin.slot(held).bone().world());
  EXPECT_EQ(followed->alpha, 0.5F);
  EXPECT_EQ(followed->order, twin.slot(held).order());
  const PackedPose& pose = Packing::poseOf(packed);
  EXPECT_EQ(pose.runs.size(), runs + 1);
  std::size_t behind = 0;
  for (const DrawPart& part : twin.drawList().parts) behind += part.order <= followed->order ? part.indexCount / 3 : 0;
  for (const rig::PackedRun& run : pose.runs.first(followed->runsBehind)) behind -= run.triangles;
  EXPECT_EQ(behind, 0U);
}

TEST(PackedPose, OnlyClippedPartsAreLoose) {
  Puppet puppet(synthetic("4.2/clip-convex.json"));
  std::size_t balance = 0, whole = 0;
  for (const DrawPart& part : puppet.drawList().parts) (part.clipped ? balance : whole) += part.indexCount / 3;
  ASSERT_GT(balance, 0U);
  ASSERT_GT(whole, 0U);
  for (const rig::PackedRun& run : Packing::poseOf(puppet).runs) (run.loose ? balance : whole) -= run.triangles;
  EXPECT_EQ(balance, 0U);
  EXPECT_EQ(whole, 0U);
}

TEST(PackedPose, ASteadyFrameAllocatesNothing) {
  const Rig rig = fox();
  rig.prepare();
  Puppet puppet(rig);
  Packing::setEnabled(puppet, true);
  puppet.setDefaultMix(0.1);
  std::size_t before = 0;
  for (std::size_t frame = 0; frame < 400; ++frame) {
    if (frame == 200) before = allocations().calls;
    if (frame % 20 == 0) puppet.play(0, frame / 20 % rig.animations().size(), {.loop = true});
    puppet.update(1.0 / 60);
    ASSERT_FALSE(Packing::poseOf(puppet).runs.empty());
  }
  EXPECT_EQ(allocations().calls, before);
}

}  // namespace
}  // namespace butai::test
