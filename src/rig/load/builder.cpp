#include "rig/load/builder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/limits.hpp"
#include "rig/data/sort.hpp"
#include "rig/load/constraint_order.hpp"

namespace butai::rig {
namespace {

bool isLength(Property property) { return property == Property::X || property == Property::Y; }

/// Up to Spine 2.1, other bones may lie between the two of an IK constraint.
bool isIkChain(const RigData& rig, std::int32_t upper, std::int32_t lower) {
  std::int32_t up = rig.bones[lower].parent;
  while (up > upper && rig.rules.inheritance == Inheritance::Unskewed) up = rig.bones[up].parent;
  return up == upper;
}

void appendColor(std::vector<float>& values, Color color) {
  values.insert(values.end(), {color.r, color.g, color.b, color.a});
}

}  // namespace

void refuse(std::string cause, ErrorCode code) { throw Failure({.code = code, .cause = std::move(cause)}); }

std::uint32_t checkedIndex(std::int64_t index, std::size_t size, std::string_view what) {
  if (index < 0 || static_cast<std::size_t>(index) >= size) {
    refuse(fmt::format("{} {} is out of range: there are {}", what, index, size));
  }
  return static_cast<std::uint32_t>(index);
}

Builder::Builder(Version version, float scale) : version_(version), scale_(scale) {
  rig_.data = std::make_shared<RigData>();
  data().rules = rulesFor(version);
  data().referenceScale = scaled(data().referenceScale);
}

float Builder::scaled(float length) const {
  const float result = length * scale_;
  if (!std::isfinite(result)) refuse("a length is too large at this load scale");
  return result;
}

void Builder::addBone(const BoneDraft& draft) {
  RigData& rig = data();
  const BonePose& pose = draft.pose;
  BoneData bone = draft.bone;
  if (rig.bones.size() == limits::kBones) {
    refuse(fmt::format("more bones than the limit of {}", limits::kBones), ErrorCode::LimitExceeded);
  }
  bone.length = scaled(bone.length);
  rig.boneNames.add(draft.name, static_cast<std::int32_t>(rig.bones.size()));
  rig.boneInfos.push_back({.name = std::string(draft.name), .length = bone.length});
  if (bone.parent != kNone) rig.boneInfos.back().parent = bone.parent;
  rig.bones.push_back(bone);
  rig.setupValues.insert(rig.setupValues.end(), {scaled(pose.position.x), scaled(pose.position.y), pose.rotation,
                                                 static_cast<float>(draft.inherit)});
  shapeValues_.insert(shapeValues_.end(), {pose.scale.x, pose.scale.y, pose.shear.x, pose.shear.y});
  if (rig.rules.inheritance == Inheritance::Unskewed) {
    flipValues_.insert(flipValues_.end(), {draft.flipX ? -1.0F : 1.0F, draft.flipY ? -1.0F : 1.0F});
  }
}

void Builder::addSlot(std::string_view name, std::uint32_t bone, Color color, std::optional<Color> dark,
                      std::optional<std::string_view> setupKey, Blend blend) {
  RigData& rig = data();
  if (rig.slots.size() == limits::kSlots) {
    refuse(fmt::format("more slots than the limit of {}", limits::kSlots), ErrorCode::LimitExceeded);
  }
  const auto index = static_cast<std::uint32_t>(rig.slots.size());
  SlotData slot{.bone = bone, .colorValue = static_cast<std::uint32_t>(slotValues_.size()), .blend = blend};
  appendColor(slotValues_, color);
  if (dark) {
    slot.darkValue = static_cast<std::int32_t>(darkValues_.size());
    appendColor(darkValues_, dark->withAlpha(1));
    rig.hasDark = true;
  }
  if (setupKey && !setupKey->empty()) slot.setupPlaceholder = placeholder(index, *setupKey);
  rig.slotNames.add(name, static_cast<std::int32_t>(index));
  rig.slotInfos.push_back({std::string(name), bone, blend, dark.has_value()});
  rig.slots.push_back(slot);
}

std::int32_t Builder::placeholder(std::uint32_t slot, std::string_view key) {
  std::vector<Placeholder>& known = data().placeholders;
  const auto fresh = static_cast<std::int32_t>(known.size());
  const std::int32_t index = data().placeholderNames.add(key, fresh, slot);
  if (index == fresh) known.push_back({slot, std::string(key)});
  return index;
}

void Builder::checkConstraint(const ConstraintDraft& draft) const {
  const Constraint& constraint = draft.constraint;
  const auto fault = [&](std::string_view what) { refuse(fmt::format("constraint \"{}\" {}", draft.name, what)); };
  const ConstraintKind kind = kindOf(constraint);
  if ((version_ < k30 && kind != ConstraintKind::Ik) || (version_ < k35 && kind > ConstraintKind::Path)) {
    fault(fmt::format("is of a kind that Spine {}.{} does not have", version_.majorNumber, version_.minorNumber));
  }
  if (kind == ConstraintKind::Ik) {
    const std::vector<std::uint32_t>& chain = constraint.bones;
    if (chain.empty() || chain.size() > 2) fault("must have one or two bones");
    if (chain.size() == 2 &&
        !isIkChain(*rig_.data, static_cast<std::int32_t>(chain[0]), static_cast<std::int32_t>(chain[1]))) {
      fault("has a second bone that is not a child of its first");
    }
  } else if (const auto* physics = std::get_if<PhysicsSpec>(&constraint.spec)) {
    constexpr std::int32_t kMostFps = 10'000;
    if (physics->fps <= 0 || physics->fps > kMostFps) fault(fmt::format("must have an fps from 1 to {}", kMostFps));
    if (!std::isfinite(draft.values[kMass]) || draft.values[kMass] == 0) fault("has no usable mass");
  }
}

void Builder::scaleConstraint(ConstraintDraft& draft) const {
  const auto scaleIf = [this](bool condition, float& value) { value = condition ? scaled(value) : value; };
  auto& spec = draft.constraint.spec;
  if (std::holds_alternative<IkSpec>(spec)) {
    scaleIf(true, draft.values[kIkSoftness]);
  } else if (auto* transform = std::get_if<TransformSpec>(&spec)) {
    for (std::size_t i = 0; i < kPropertyCount; ++i) scaleIf(isLength(static_cast<Property>(i)), transform->offsets[i]);
    for (TransformSpec::Mapping& mapping : transform->mappings) {
      scaleIf(isLength(mapping.from), mapping.fromOffset);
      for (float* output : {&mapping.toOffset, &mapping.toMax, &mapping.scale}) scaleIf(isLength(mapping.to), *output);
      if (isLength(mapping.from)) mapping.scale /= scale_;
    }
  } else if (const auto* path = std::get_if<PathSpec>(&spec)) {
    scaleIf(!path->percentPosition, draft.values[kPathPosition]);
    scaleIf(path->spacing <= PathSpec::Spacing::Fixed, draft.values[kPathSpacing]);
  } else if (auto* physics = std::get_if<PhysicsSpec>(&spec)) {
    scaleIf(true, physics->limit);
  } else if (auto& slider = std::get<SliderSpec>(spec); isLength(slider.property)) {
    slider.from = scaled(slider.from);
    slider.scale /= scale_;
  }
}

void Builder::addConstraint(ConstraintDraft draft) {
  checkConstraint(draft);
  scaleConstraint(draft);
  if (version_ >= k43) draft.order = static_cast<std::int32_t>(constraints_.size());
  constraints_.push_back(std::move(draft));
}

void Builder::finishConstraints(bool orderIsGiven) {
  RigData& rig = data();
  if (!orderIsGiven) orderConstraints(constraints_, rig.bones, version_);
  rig.setupValues.insert(rig.setupValues.end(), shapeValues_.begin(), shapeValues_.end());

  std::vector<std::uint32_t> running(constraints_.size());
  std::iota(running.begin(), running.end(), 0U);
  stableSortBy(running, [this](std::uint32_t i) { return constraints_[i].order; });
  std::vector<std::uint32_t> placeOf(constraints_.size());
  std::int32_t previousOrder = kNone;
  for (const std::uint32_t i : running) {
    ConstraintDraft& draft = constraints_[i];
    Constraint& constraint = draft.constraint;
    const ConstraintKind kind = kindOf(constraint);
    placeOf[i] = static_cast<std::uint32_t>(rig.constraints.size());
    constraint.ordered = draft.order > previousOrder && static_cast<std::size_t>(draft.order) < running.size();
    previousOrder = std::max(previousOrder, draft.order);
    if (!constraint.ordered) {
      rig.warnings.push_back(
          {.cause = fmt::format("constraint \"{}\" never runs: its order {} is taken or out of range", draft.name,
                                draft.order)});
    }
    constraint.firstValue = static_cast<std::uint32_t>(rig.setupValues.size());
    const bool oneQuad = kind == ConstraintKind::Ik || kind == ConstraintKind::Slider;
    rig.setupValues.insert(rig.setupValues.end(), draft.values.begin(), draft.values.end() - (oneQuad ? kQuad : 0));
    if (auto* physics = std::get_if<PhysicsSpec>(&constraint.spec)) {
      physics->state = static_cast<std::uint32_t>(rig.physicsConstraints.size());
      rig.physicsConstraints.push_back(placeOf[i]);
    }
    rig.hasSliders = rig.hasSliders || kind == ConstraintKind::Slider;
    rig.constraintNames.add(draft.name, static_cast<std::int32_t>(placeOf[i]), static_cast<std::uint64_t>(kind));
    rig.constraintInfos.push_back({std::string(draft.name), kind});
    rig.constraints.push_back(std::move(constraint));
  }
  for (const std::uint32_t place : placeOf) constraintsByKind_[rig.constraints[place].spec.index()].push_back(place);

  rig.firstFlipValue = static_cast<std::uint32_t>(rig.setupValues.size());
  rig.setupValues.insert(rig.setupValues.end(), flipValues_.begin(), flipValues_.end());
  rig.setupValues.resize(rig.setupValues.size() + (flipValues_.size() % kQuad));

  rig.firstSlotValue = static_cast<std::uint32_t>(rig.setupValues.size());
  for (SlotData& slot : rig.slots) {
    slot.colorValue += rig.firstSlotValue;
    if (slot.darkValue != kNone) slot.darkValue += static_cast<std::int32_t>(rig.firstSlotValue + slotValues_.size());
  }
  rig.setupValues.insert(rig.setupValues.end(), slotValues_.begin(), slotValues_.end());
  rig.setupValues.insert(rig.setupValues.end(), darkValues_.begin(), darkValues_.end());
  // The kernels read the quads of bones and of colours eight at a time.
  rig.setupValues.resize(rig.setupValues.size() + (kQuad * std::max(kMostLanes, kColorBlock)));
}

std::uint32_t Builder::constraintAt(ConstraintKind kind, std::int64_t index) const {
  if (version_ < k43) {
    const std::vector<std::uint32_t>& ofKind = constraintsByKind_[static_cast<std::size_t>(kind)];
    return ofKind[checkedIndex(index, ofKind.size(), "constraint")];
  }
  const std::uint32_t place = checkedIndex(index, rig_.data->constraints.size(), "constraint");
  const ConstraintInfo& info = rig_.data->constraintInfos[place];
  if (info.kind != kind) refuse(fmt::format("constraint \"{}\" is keyed as another kind", info.name));
  return place;
}

UnboundRig Builder::finish() {
  if (data().bones.empty()) refuse("the skeleton has no bones");
  layOutDeforms();
  measureReach();
  return std::move(rig_);
}

}  // namespace butai::rig
