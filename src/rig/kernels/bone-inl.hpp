// Between a bone's local pose and its world transform, both ways, in every inherit mode.
//
// A world matrix is a frame times the bone's own rotation, shear and scale. The frame is the parent's matrix, or in a
// special mode what is left of it without its rotation or scale. The origin always goes through the whole parent. The
// way back, recovery, is needed when a constraint has edited a world transform and a later step wants the local pose.

#include "rig/compile/pruned_plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// In the order of a bone's two quads of values.
struct Local {
  Pair position;
  Real rotation, inherit;
  Pair scale, shear;

  [[nodiscard]] HWY_INLINE Mask inherits(Inherit mode) const { return inherit == static_cast<float>(mode); }
  [[nodiscard]] HWY_INLINE Mask ignoresScale() const { return inherit >= static_cast<float>(Inherit::NoScale); }
  [[nodiscard]] HWY_INLINE Mask isOrdinary() const {
    return inherits(Inherit::Normal) & (shear.x == 0) & (shear.y == 0) & (lesser(scale.x, scale.y) > 1e-3F);
  }
};

HWY_INLINE Local localFrom(const Quad& motion, const Quad& shape) {
  return {{motion.a, motion.b}, motion.c, motion.d, {shape.a, shape.b}, {shape.c, shape.d}};
}

HWY_INLINE void assign(Local& to, const Local& from) {
  assign(to.position, from.position);
  to.rotation.v = from.rotation.v;
  to.inherit.v = from.inherit.v;
  assign(to.scale, from.scale);
  assign(to.shear, from.shear);
}

HWY_INLINE Local select(Mask where, const Local& yes, const Local& no) {
  return {select(where, yes.position, no.position), select(where, yes.rotation, no.rotation), no.inherit,
          select(where, yes.scale, no.scale), select(where, yes.shear, no.shear)};
}

HWY_INLINE Local halves(const Local& low, const Local& high) {
  return {halves(low.position, high.position), halves(low.rotation, high.rotation), halves(low.inherit, high.inherit),
          halves(low.scale, high.scale), halves(low.shear, high.shear)};
}

/// The scale of the whole skeleton.
struct SkeletonScale {
  Pair scale, inverseScale;
};

/// A quarter turn on from a direction, as Spine overshoots it.
HWY_INLINE Pair upFrom(Pair along) {
  const Trigonometry& k = inMemory(kTrigonometry);
  return {negMulAdd(along.x, k.excess, hn::Xor(along.y.v, Real(k.signBit).v)), negMulAdd(along.y, k.excess, along.x)};
}

/// The local matrix for a rotation. A lane gets the same bits whether or not another one has shear.
HWY_INLINE Matrix axesOf(const Local& local, Real rotation) {
  const Pair along = direction(rotation + local.shear.x);
  const Pair up = all(local.shear.x == local.shear.y) ? along : direction(rotation + local.shear.y);
  return {along * local.scale.x, upFrom(up) * local.scale.y};
}

/// The same bits for a bone with no scale and no shear.
HWY_INLINE Matrix unshapedAxes(Real rotation) {
  const Pair along = direction(rotation);
  return {along, upFrom(along)};
}

/// One puppet's local matrices, with a bone in each lane, for the groups of bones that are asked for.
inline void findAxes(const RigData& rig, const float* values, BoneGroups groups, float* axes) {
  const std::size_t bones = rig.bones.size(), shapes = rig.shapeValue(0);
  for (std::size_t first = 0; first < bones; first += kLanes) {
    if ((groups & groupOf(first)) == 0) continue;
    const Local pose = localFrom(loadAdjacentQuads(values + RigData::motionValue(first)),
                                 loadAdjacentQuads(values + shapes + (first * kQuad)));
    const Matrix m = axesOf(pose, pose.rotation);
    storeAdjacentQuads({m.x.x, m.y.x, m.x.y, m.y.y}, axes + (first * kQuad));
  }
}

/// The length of y over that of x, in a right-angled frame that has the x axis and the area of `m`.
HWY_INLINE Real ratioOf(const Matrix& m, float smallestSquare = 0) {
  return abs(determinant(m)) * reciprocal(greater(dot(m.x, m.x), smallestSquare));
}

/// The frame that older versions invert for a bone that inherits no rotation.
HWY_INLINE Matrix unreflectedFrame(const Matrix& parent, const SkeletonScale& skeleton, float smallestSquare = 0) {
  return {parent.x, perpendicular(parent.x * skeleton.inverseScale) * skeleton.scale * ratioOf(parent, smallestSquare)};
}

/// The frame of unit axes in which a bone that inherits no scale lies, before the skeleton's scale.
HWY_INLINE Matrix unscaledFrame(const Matrix& parent, const Local& local, Real rotation,
                                const SkeletonScale& skeleton) {
  Pair axis = (parent * direction(rotation)) * skeleton.inverseScale;
  const Real size = length(axis);
  axis = axis * select(size > 1e-5F, 1 / size, size);
  const Mask mirrored = (determinant(parent) < 0) ^ (skeleton.scale.x < 0) ^ (skeleton.scale.y < 0);
  return {axis, perpendicular(axis) * negatedIf(mirrored & local.inherits(Inherit::NoScale), 1)};
}

/// For a bone that inherits its parent's scale, but no rotation or reflection. Before the skeleton's scale.
HWY_INLINE Matrix unrotatedAxes(const Matrix& parent, const Matrix& own, const SkeletonScale& skeleton,
                                const Rules& rules) {
  const Matrix bare = scaled(parent, skeleton.inverseScale);
  const Matrix& measured = rules.unreflectedRatioKeepsScale ? parent : bare;
  const Pair axis = rules.unreflectedAxisKeepsScale ? parent.x : bare.x;
  const Mask flat = dot(measured.x, measured.x) <= rules.degenerateAxisSquared;
  Matrix frame = {axis, perpendicular(axis) * ratioOf(measured)};
  // The frame's own rotation is taken out again.
  Pair back = {axis.x, -axis.y};
  if (any(flat)) {
    frame = select(flat, Matrix{{0, 0}, {-parent.y.x, parent.y.y}}, frame);
    back = select(flat, Pair{parent.y.y, -parent.y.x}, back);
  }
  return frame * turned(own, back * reciprocal(length(back)));
}

/// The unrotated local matrix of a bone that inherits no scale. To reflect after shearing is to shear the other way.
HWY_NOINLINE inline Matrix axesMirroredLast(const Matrix& parent, const Local& local, const SkeletonScale& skeleton) {
  const Mask mirrored =
      select(local.inherits(Inherit::NoScale), determinant(parent), skeleton.scale.x * skeleton.scale.y) < 0;
  Local sheared = local;
  sheared.shear = local.shear * negatedIf(mirrored, 1);
  return axesOf(sheared, 0);
}

/// The world matrix of a bone that is no root, where some lane does not inherit normally.
HWY_NOINLINE inline Matrix inheritedAxes(const Matrix& parent, const Local& local, const SkeletonScale& skeleton,
                                         const Rules& rules) {
  const Matrix own = axesOf(local, local.rotation);
  Matrix bare = own;
  if (const Mask mode = local.inherits(Inherit::NoRotationOrReflection); any(mode)) {
    const Matrix unrotated = unrotatedAxes(parent, own, skeleton, rules);
    if (all(mode)) return scaled(unrotated, skeleton.scale);
    bare = select(mode, unrotated, bare);
  }
  if (const Mask mode = local.ignoresScale(); any(mode)) {
    const Matrix upright = rules.unscaledBonesMirrorLast ? axesMirroredLast(parent, local, skeleton) : axesOf(local, 0);
    bare = select(mode, unscaledFrame(parent, local, local.rotation, skeleton) * upright, bare);
  }
  return select(local.inherits(Inherit::Normal), parent * own, scaled(bare, skeleton.scale));
}

/// What recovery reads.
struct RecoveryInput {
  const World& world;
  const World& parent;
  bool root;
};

/// Spine 4.3's recovery, which is an exact inverse: it takes the frame out and splits what is left into a rotation, two
/// scales and a y shear. A reflection goes into the y scale.
inline Local recoverExactly(const RecoveryInput& bone, const Local& old, const SkeletonScale& skeleton) {
  const Matrix& parent = bone.parent.axes;
  const Matrix toParent = inverse(parent);
  Matrix own = toParent * bone.world.axes;
  Real frameAngle = 0;
  Mask unscaled = everywhere(false);
  if (const Mask special = ~old.inherits(Inherit::Normal); !bone.root && any(special)) {
    const Matrix bare = scaled(bone.world.axes, skeleton.inverseScale),
                 bareParent = scaled(parent, skeleton.inverseScale);
    const Mask unrotated = old.inherits(Inherit::NoRotationOrReflection);
    unscaled = old.ignoresScale();
    frameAngle = only(unrotated | unscaled, angleOf(select(unrotated, bareParent.x, own.x)));
    const Matrix frame = select(unrotated, Matrix{bareParent.x, perpendicular(bareParent.x) * ratioOf(bareParent)},
                                unscaledFrame(parent, old, frameAngle, skeleton));
    own = select(special, select(unrotated | unscaled, inverse(frame) * bare, bare), own);
  }
  constexpr float kTiny = 1e-5F;
  const Real width = length(own.x), height = length(own.y);
  const Mask hasX = width > kTiny, hasY = height > kTiny;
  const Real mirror = negatedIf(hasX & hasY & (determinant(own) < 0), 1);
  const Real along = only(hasX, angleOf(own.x)), up = angleOf(own.y * mirror) - 90;
  const Mask turnsByY = ~hasX & ~unscaled;
  return {toParent * (bone.world.origin - bone.parent.origin),
          frameAngle + select(turnsByY, only(hasY, up), along),
          old.inherit,
          {only(hasX, width), height * mirror},
          {0, only(hasY & ~turnsByY, wrapHigh(up - along))}};
}

/// The recovery of older versions. Computing a sheared bone again from its result need not give the same transform.
inline Local recoverRoughly(const RecoveryInput& bone, const Local& old, Real animatedRotation,
                            const SkeletonScale& skeleton, const Rules& rules) {
  const Matrix& axes = bone.world.axes;
  if (bone.root) {
    return {rules.rootRecoveryKeepsOrigin ? bone.world.origin : bone.world.origin - bone.parent.origin,
            angleOf(axes.x),
            old.inherit,
            {length(axes.x), length(axes.y)},
            {0, angleOf({determinant(axes), dot(axes.x, axes.y)})}};
  }
  const Matrix& parent = bone.parent.axes;
  const Matrix toParent = inverse(parent);
  Matrix undo = toParent;
  const bool byMode = rules.recovery == Recovery::ByInheritMode;
  if (byMode && !all(old.inherits(Inherit::Normal))) {
    const Matrix unreflected = inverse(unreflectedFrame(parent, skeleton));
    undo = select(old.inherits(Inherit::OnlyTranslation), Matrix{{1, 0}, {0, 1}}, undo);
    undo = select(old.inherits(Inherit::NoRotationOrReflection),
                  Matrix{{unreflected.x.x, toParent.x.y}, {unreflected.y.x, toParent.y.y}}, undo);
    undo = select(old.ignoresScale(), inverse(unscaledFrame(parent, old, animatedRotation, skeleton)), undo);
  }
  const Matrix own = undo * axes;
  const Real width = length(own.x), area = determinant(own);
  const Mask hasX = width > 1e-4F;
  const Real heading = angleOf(select(hasX, own.x, own.y));
  const Real slant = angleOf({area, dot(own.x, own.y)});
  return {toParent * (bone.world.origin - bone.parent.origin),
          select(hasX, heading, 90 - heading),
          old.inherit,
          {only(hasX, width), select(hasX, area / width, length(own.y))},
          {0, only(hasX, byMode ? -slant : slant)}};
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
