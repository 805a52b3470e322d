// What Spine 4.3 drives by a bone's property: transform constraints and sliders.
//
// Both read one number from a bone, in local or world space, and map it linearly. A transform constraint writes the
// result into a property of its bones, mapping after mapping, so a later one sees what the earlier did. A slider takes
// it as the time of an animation.

#include <cmath>

#include "rig/pose/frame.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

HWY_INLINE Real partOf(const TransformParts& parts, Property property) {
  switch (property) {
    case Property::Rotate:
      return parts.rotate;
    case Property::X:
      return parts.position.x;
    case Property::Y:
      return parts.position.y;
    case Property::ScaleX:
      return parts.scale.x;
    case Property::ScaleY:
      return parts.scale.y;
    default:
      return parts.shear;
  }
}

HWY_INLINE Real& partOf(Local& pose, Property property) {
  switch (property) {
    case Property::Rotate:
      return pose.rotation;
    case Property::X:
      return pose.position.x;
    case Property::Y:
      return pose.position.y;
    case Property::ScaleX:
      return pose.scale.x;
    case Property::ScaleY:
      return pose.scale.y;
    default:
      return pose.shear.y;
  }
}

/// World values are read with the skeleton's scale taken out.
inline Real readProperty(const Batch& batch, std::size_t bone, Property property, bool local,
                         const TransformParts& offset) {
  if (local) return partOf(batch.local(bone), property) + partOf(offset, property);
  const World& world = batch.world(bone);
  const Matrix axes = scaled(world.axes, batch.skeleton.inverseScale);
  switch (property) {
    case Property::Rotate: {
      const Real heading = angleOf(axes.x) + negatedIf(~(determinant(axes) > 0), offset.rotate);
      return heading + only(heading < 0, 360);
    }
    case Property::X:
      return (world * offset.position).x * batch.skeleton.inverseScale.x;
    case Property::Y:
      return (world * offset.position).y * batch.skeleton.inverseScale.y;
    case Property::ScaleX:
      return length(axes.x) + offset.scale.x;
    case Property::ScaleY:
      return length(axes.y) + offset.scale.y;
    default:
      return gapOf(axes) - 90 + offset.shear;
  }
}

HWY_INLINE void writeLocal(Local& pose, Property property, Real value, Real mix, bool additive) {
  Real& part = partOf(pose, property);
  Real written = additive ? mulAdd(value, mix, part) : lerp(part, value, mix);
  if (property == Property::ScaleX || property == Property::ScaleY)
    written = additive ? part * lerp(1, value, mix) : only(part != 0, written);
  part = select(mix != 0, written, part);
}

/// Moves one property of a world transform toward a value, which is meant without the skeleton's scale.
inline World writeWorld(World world, Property property, Real value, Real mix, bool additive,
                        const SkeletonScale& skeleton) {
  const Matrix axes = scaled(world.axes, skeleton.inverseScale);
  const auto move = [&](Real at, Real scale)
                        HWY_ATTR { return additive ? mulAdd(value * scale, mix, at) : lerp(at, value * scale, mix); };
  const auto resize = [&](Pair bare) HWY_ATTR {
    return additive ? lerp(1, value, mix) : lerp(length(bare), value, mix) * reciprocal(length(bare));
  };
  switch (property) {
    case Property::Rotate:
      world.axes =
          scaled(turned(axes, direction(mix * fold(additive ? value : value - angleOf(axes.x)))), skeleton.scale);
      break;
    case Property::X:
      world.origin.x = move(world.origin.x, skeleton.scale.x);
      break;
    case Property::Y:
      world.origin.y = move(world.origin.y, skeleton.scale.y);
      break;
    case Property::ScaleX:
      world.axes.x = world.axes.x * resize(axes.x);
      break;
    case Property::ScaleY:
      world.axes.y = world.axes.y * resize(axes.y);
      break;
    case Property::ShearY:
      world.axes.y =
          turned(axes.y, direction(mix * (additive ? value : fold(value + 90 - gapOf(axes))))) * skeleton.scale;
      break;
  }
  return world;
}

HWY_NOINLINE inline void runMappingTransform(Batch& batch, const Constraint& constraint, const TransformSpec& spec) {
  const TransformParts mixes = mixesOf(batch, constraint), offset = offsetsOf(spec);
  const Mask running = anyMixBesidesScaleY(mixes) | (mixes.scale.y != 0);
  if (!any(running)) return;
  if (spec.localSource) batch.readLocal(constraint.target, running);
  for (const std::uint32_t bone : constraint.bones) {
    spec.localTarget ? batch.beginLocalEdit(bone, running) : batch.editWorld(bone, running, World(batch.world(bone)));
    Real input = 0;
    for (const TransformSpec::Mapping& mapping : spec.mappings) {
      if (mapping.readsInput) input = readProperty(batch, constraint.target, mapping.from, spec.localSource, offset);
      const Real mix = partOf(mixes, mapping.to);
      if (!any(mix != 0)) continue;
      Real value = mulAdd(input - mapping.fromOffset, mapping.scale, mapping.toOffset);
      if (spec.clamp)
        value = clamp(value, lesser(mapping.toOffset, mapping.toMax), greater(mapping.toOffset, mapping.toMax));
      if (spec.localTarget) {
        writeLocal(batch.local(bone), mapping.to, value, mix, spec.additive);
      } else {
        batch.setWorld(bone, mix != 0,
                       writeWorld(batch.world(bone), mapping.to, value, mix, spec.additive, batch.skeleton));
      }
    }
  }
}

inline Real drivenTime(Batch& batch, std::size_t driver, const SliderSpec& spec, Mask running) {
  if (spec.local) batch.readLocal(driver, running);
  const Real input = readProperty(batch, driver, spec.property, spec.local, {0, {0, 0}, {0, 0}, 0});
  const Real time = mulAdd(input - spec.from, spec.scale, spec.to);
  const float duration = batch.rig.animations[spec.animation].duration;
  if (!spec.loop) return clamp(time, 0, kLongestTime);
  return duration == 0 ? Real(0) : clamp(negMulAdd(floor(time / duration), duration, time), 0, duration);
}

/// Each puppet has its own time, so the slider's clip is sampled one puppet at a time, in its working pose. The bones
/// that it keys are stored there first and loaded again after, so that it mixes over what earlier constraints did.
HWY_NOINLINE inline void runSlider(Batch& batch, const Constraint& constraint, const SliderSpec& spec) {
  const Quad values = batch.valueQuad(constraint.firstValue);
  const Mask running = values.b != 0;
  if (!any(running) || (constraint.target != kNone && batch.plan.activeBones[constraint.target] == 0)) return;
  LaneArray times, mixes;
  store(constraint.target != kNone ? drivenTime(batch, constraint.target, spec, running) : values.a, times.data());
  store(values.b, mixes.data());

  const RigData& rig = batch.rig;
  const std::vector<std::uint32_t>& keyed = rig.compiled->topology.sliderBones[spec.animation];
  for (const std::uint32_t bone : keyed) batch.beginLocalEdit(bone, running);
  for (const std::uint32_t bone : keyed) {
    const Local& pose = batch.local(bone);
    batch.storeQuad({pose.position.x, pose.position.y, pose.rotation, pose.inherit}, batch.values,
                    RigData::motionValue(bone));
    batch.storeQuad({pose.scale.x, pose.scale.y, pose.shear.x, pose.shear.y}, batch.values, rig.shapeValue(bone));
  }
  for (std::size_t lane = 0; lane < batch.members.size(); ++lane) {
    if (mixes[lane] != 0) applySlider(batch.puppet(lane), spec, times[lane], mixes[lane], batch.workspace);
  }
  for (const std::uint32_t bone : keyed) {
    batch.local(bone) = localFrom(batch.valueQuad(RigData::motionValue(bone)), batch.valueQuad(rig.shapeValue(bone)));
  }
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
