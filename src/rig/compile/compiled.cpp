#include "rig/compile/compiled.hpp"

#include <algorithm>
#include <numeric>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/scramble.hpp"
#include "rig/data/sort.hpp"
#include "rig/draw/clip_outline.hpp"
#include "rig/draw/mesh_packing.hpp"
#include "rig/kernels/kernels.hpp"
#include "rig/pose/workspace.hpp"

namespace butai::rig {
namespace {

void widen(std::size_t& most, std::size_t size) { most = std::max(most, size); }

template <class Numbers>
std::uint64_t hashOfNumbers(const Numbers& numbers) {
  std::uint64_t hash = 0;
  for (const std::uint64_t number : numbers) hash = scrambled(hash + number + 1);
  return hash;
}

PlaySizes measurePlay(const RigData& rig) {
  PlaySizes sizes;
  for (const Animation& animation : rig.animations) {
    std::size_t channels = 0, rotations = 0, discretes = 0;
    for (const Timeline& timeline : animation.timelines) {
      const Keyed type = timeline.type;
      channels += valuesPerKey(type) * (timeline.target == kNone ? rig.physicsConstraints.size() : 1);
      if (type == Keyed::Rotate) ++rotations;
      if (valuesPerKey(type) == 0 || type == Keyed::Ik || type == Keyed::Sequence) ++discretes;
      sizes.keysSequences = sizes.keysSequences || type == Keyed::Sequence;
      sizes.keysDrawOrder = sizes.keysDrawOrder || type == Keyed::DrawOrder || type == Keyed::Folder;
    }
    widen(sizes.timelines, animation.timelines.size());
    widen(sizes.channels, channels);
    widen(sizes.rotations, rotations);
    widen(sizes.discretes, discretes);
  }
  for (const Shape& shape : rig.shapes) {
    if (!shape.curveLengths.empty()) widen(sizes.pathVertices, shape.vertexCount);
  }
  for (const Constraint& constraint : rig.constraints) {
    if (std::holds_alternative<PathSpec>(constraint.spec)) widen(sizes.pathBones, constraint.bones.size());
  }
  return sizes;
}

bool hasEditingConstraint(const RigData& rig) {
  const auto editsShear = [](const Constraint& constraint) {
    const auto* spec = std::get_if<TransformSpec>(&constraint.spec);
    return spec != nullptr && spec->localTarget && !spec->additive;
  };
  return rig.hasSliders || (rig.rules.localShearEditsAnimatedPose && std::ranges::any_of(rig.constraints, editsShear));
}

std::vector<std::uint32_t> findTintedSlots(const RigData& rig) {
  std::vector<std::uint32_t> slots;
  for (std::size_t i = 0; i < rig.attachments.size(); ++i) {
    if (rig.attachments[i].color != Color()) slots.push_back(static_cast<std::uint32_t>(rig.attachmentInfos[i].slot));
  }
  sortBy(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  return slots;
}

std::vector<std::uint32_t> countDarks(const RigData& rig) {
  std::vector<std::uint32_t> counts = {0};
  for (std::size_t slot = 0; slot < rig.slots.size(); ++slot) {
    if (slot % kColorBlock == 0) counts.push_back(counts.back());
    if (rig.slots[slot].darkValue != kNone) ++counts.back();
  }
  return counts;
}

PhysicsConstants constantsOf(const RigData& rig, const Constraint& constraint) {
  const auto& spec = std::get<PhysicsSpec>(constraint.spec);
  const bool hasSpring = std::max({spec.x, spec.y, spec.rotate, spec.shearX, spec.scaleX}) > 0;
  const auto fps = static_cast<float>(hasSpring ? spec.fps : -spec.fps), length = rig.bones[constraint.bones[0]].length;
  return {
      spec.x, spec.y, spec.rotate, spec.shearX, spec.scaleX, spec.limit, fps, length, static_cast<float>(spec.scaleY)};
}

/// With each slot showing the largest of the attachments that `eachAttachment` visits.
template <class Visitor>
DrawSizes measureDraw(const RigData& rig, const Visitor& eachAttachment) {
  std::vector<DrawSizes> slots(rig.slots.size());
  bool clips = false;
  eachAttachment([&](std::size_t index) {
    const Attachment& attachment = rig.attachments[index];
    clips = clips || attachment.kind == AttachmentKind::Clipping;
    if (!attachment.drawable()) return;
    DrawSizes& slot = slots[rig.attachmentInfos[index].slot];
    widen(slot.vertices, rig.attachmentInfos[index].vertexCount);
    widen(slot.indices,
          attachment.shape == kNone ? kRegionTriangles.size() : rig.shapes[attachment.shape].triangles.size());
    slot.parts = 1;
    (attachment.shape == kNone ? slot.regions : slot.meshes) = 1;
  });
  return std::accumulate(slots.begin(), slots.end(), DrawSizes{.clips = clips},
                         [](const DrawSizes& a, const DrawSizes& b) {
                           return DrawSizes{a.vertices + b.vertices, a.indices + b.indices, a.parts + b.parts,
                                            a.regions + b.regions,   a.meshes + b.meshes,   a.clips};
                         });
}

}  // namespace

PoseProgram::PoseProgram(const RigData& rig, Plan steps, std::uint64_t number)
    : serial(number), plan(std::move(steps)), pruning(rig, plan), bindings(rig.animations.size()) {
  const auto isActive = [this](const Influence& influence) { return plan.activeBones[influence.bone] != 0; };
  const bool allActive = std::ranges::count(plan.activeBones, 0) == 0;
  skinsInLanes.reserve(rig.shapes.size());
  for (const Shape& shape : rig.shapes) {
    const bool weighted = !shape.laneTerms.empty() && !shape.influences.empty();
    skinsInLanes.push_back(weighted && (allActive || std::ranges::all_of(shape.influences, isActive)) ? 1 : 0);
  }
}

Compiled::Compiled(const RigData& rig)
    : kernels(chooseKernels(rig.rules.inheritance, rig.portable)),
      topology(rig),
      sizes(measurePlay(rig)),
      posingEditsValues(hasEditingConstraint(rig)),
      tintedSlots(findTintedSlots(rig)),
      darksBefore(countDarks(rig)),
      deformStarts(1),
      setupAxes((rig.bones.size() + kMostLanes) * kQuad),
      rig_(rig),
      clips_(rig.animations.size()),
      emptySkinSet_(1),
      meshPacking_(1),
      setupPieces_(rig.shapes.size()) {
  for (const std::uint32_t size : rig.deformSizes) deformStarts.push_back(deformStarts.back() + size);
  // Linked meshes let a small file ask for any amount.
  constexpr std::size_t kMostElements = std::size_t{1} << 24;
  const DrawSizes most = measureDraw(rig, [&](const auto& visit) {
    for (std::size_t i = 0; i < rig.attachments.size(); ++i) visit(i);
  });
  if (std::max({most.vertices, most.indices / 3, deformStarts.back() / 2}) > kMostElements) {
    throw Failure({.code = ErrorCode::LimitExceeded,
                   .cause = "its slots can show more than the limit of 16,777,216 vertices or triangles at once"});
  }
  for (const std::uint32_t index : rig.physicsConstraints)
    physicsConstants.push_back(constantsOf(rig, rig.constraints[index]));
  kernels.findAxes(rig, rig.setupValues.data(), kAllBones, setupAxes.data());
}

Compiled::~Compiled() { const std::unique_ptr<Workspace> last(spareWorkspace_.load()); }

const Binding& Compiled::binding(const PoseProgram& program, std::size_t animation) const {
  return program.bindings.get(animation, [&] {
    const Clip& clip = clips_.get(animation, [&] { return compileClip(rig_, rig_.animations[animation]); });
    return std::make_unique<Binding>(rig_, program.plan, clip, ++lastSerial_);
  });
}

std::shared_ptr<const SkinSet> Compiled::skinSet(std::span<const std::size_t> skins) const {
  if (skins.empty())
    return emptySkinSet_.get(0, [&] { return std::make_unique<std::shared_ptr<const SkinSet>>(makeSkinSet(skins)); });
  const std::uint64_t hash = hashOfNumbers(skins);
  const auto matches = [skins](const SkinSet& known) { return std::ranges::equal(known.skins, skins); };
  std::unique_lock lock(mutex_);
  if (auto known = skinSets_.find(hash, matches)) return known;
  lock.unlock();
  std::shared_ptr<const SkinSet> made = makeSkinSet(skins);
  lock.lock();
  // Another thread may have been quicker.
  if (auto known = skinSets_.find(hash, matches)) return known;
  skinSets_.add(hash, made);
  return made;
}

std::span<const std::uint8_t> Compiled::setupPieces(std::size_t clipShape) const {
  return setupPieces_.get(clipShape, [&] {
    return std::make_unique<std::vector<std::uint8_t>>(findSetupPieces(rig_, rig_.shapes[clipShape]));
  });
}

const MeshPacking& Compiled::meshPacking() const {
  return meshPacking_.get(0, [&] { return std::make_unique<MeshPacking>(rig_); });
}

std::shared_ptr<const SkinSet> Compiled::makeSkinSet(std::span<const std::size_t> skins) const {
  auto skinSet = std::make_shared<SkinSet>();
  skinSet->skins.assign(skins.begin(), skins.end());
  skinSet->resolved.assign(rig_.placeholders.size(), kNone);
  const auto eachEntry = [&](const auto& visit) {
    if (rig_.defaultSkin != kNone) std::ranges::for_each(rig_.skins[rig_.defaultSkin].entries, visit);
    for (const std::size_t skin : skins) std::ranges::for_each(rig_.skins[skin].entries, visit);
  };
  eachEntry([&](const Skin::Entry& entry) { skinSet->resolved[entry.placeholder] = entry.attachment; });
  for (const SlotData& slot : rig_.slots) {
    skinSet->setupAttachments.push_back(slot.setupPlaceholder == kNone ? kNone
                                                                       : skinSet->resolved[slot.setupPlaceholder]);
  }
  skinSet->drawSizes = measureDraw(rig_, [&](const auto& visit) {
    eachEntry([&](const Skin::Entry& entry) { visit(skinSet->resolved[entry.placeholder]); });
  });
  skinSet->drawMeshes = std::make_shared<DrawMeshCache>(pool, skinSet->drawSizes);

  Plan plan = makePlan(rig_, topology, skins);
  const std::uint64_t hash = hashOfNumbers(plan.activeBones) ^ hashOfNumbers(plan.activeConstraints);
  const std::lock_guard lock(mutex_);
  skinSet->program = programs_.find(hash, [&](const PoseProgram& known) { return known.plan == plan; });
  if (skinSet->program) return skinSet;
  skinSet->program = std::make_shared<PoseProgram>(rig_, std::move(plan), ++lastSerial_);
  programs_.add(hash, skinSet->program);
  return skinSet;
}

std::unique_ptr<Workspace> Compiled::takeWorkspace() const {
  if (Workspace* const spare = spareWorkspace_.exchange(nullptr)) return std::unique_ptr<Workspace>(spare);
  const std::lock_guard lock(mutex_);
  if (workspaces_.empty()) {
    // Returning one must not allocate.
    workspaces_.reserve(workspaces_.capacity() + 1);
    return std::make_unique<Workspace>(rig_);
  }
  std::unique_ptr<Workspace> workspace = std::move(workspaces_.back());
  workspaces_.pop_back();
  return workspace;
}

void Compiled::returnWorkspace(std::unique_ptr<Workspace> workspace) const {
  workspace.reset(spareWorkspace_.exchange(workspace.release()));
  if (!workspace) return;
  const std::lock_guard lock(mutex_);
  workspaces_.push_back(std::move(workspace));
}

}  // namespace butai::rig
