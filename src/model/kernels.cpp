#include "model/kernels.hpp"

#include <algorithm>

#ifndef HWY_COMPILE_ONLY_STATIC
#define HWY_COMPILE_ONLY_STATIC
#endif
#include <hwy/highway.h>

namespace butai::model {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::FixedTag<float, kLanes> kTag;
using Lanes = hn::Vec<decltype(kTag)>;

HWY_INLINE Lanes load(const float* from) { return hn::LoadU(kTag, from); }
HWY_INLINE void store(Lanes lanes, float* to) { hn::StoreU(lanes, kTag, to); }
HWY_INLINE Lanes splat(float number) { return hn::Set(kTag, number); }

/// Four quaternions, one to a lane.
struct Quats {
  Lanes x, y, z, w;
};

HWY_INLINE Quats loadQuats(const float* from) {
  return {load(from), load(from + kLanes), load(from + (2 * kLanes)), load(from + (3 * kLanes))};
}
HWY_INLINE Lanes dot(const Quats& a, const Quats& b) { return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w); }
HWY_INLINE Quats weighted(const Quats& a, Lanes p, const Quats& b, Lanes q) {
  return {a.x * p + b.x * q, a.y * p + b.y * q, a.z * p + b.z * q, a.w * p + b.w * q};
}

/// Lanes of length 0 stay so.
HWY_INLINE Quats normalized(const Quats& a) {
  const Lanes scale = splat(1) / hn::Sqrt(hn::Max(dot(a, a), splat(1e-30F)));
  return {a.x * scale, a.y * scale, a.z * scale, a.w * scale};
}

/// Replaces a row's keyed lanes with no branch: `keep` is 0 in those, and `value` is 0 in the others.
HWY_INLINE void storeKeyed(const KeyedRow& row, std::size_t component, Lanes value, float* pose) {
  float* to = pose + row.offset + (component * kLanes);
  store(load(to) * load(row.keep.data()) + value, to);
}

HWY_INLINE void storeKeyed(const KeyedRow& row, const Quats& value, float* pose) {
  storeKeyed(row, 0, value.x, pose);
  storeKeyed(row, 1, value.y, pose);
  storeKeyed(row, 2, value.z, pose);
  storeKeyed(row, 3, value.w, pose);
}

/// The last key that is not after `time`, which is from the first key's time to before the last one's.
HWY_INLINE std::size_t keyBefore(const Curves& curves, float time) {
  const std::vector<float>& times = curves.times;
  const float guess = (time - times.front()) * curves.keysPerSecond;
  if (guess < static_cast<float>(times.size() - 1)) {
    const auto key = static_cast<std::uint32_t>(guess);
    if (times[key] <= time && time < times[key + 1]) return key;
  }
  return static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin()) - 1;
}

/// Copies one key. Its values lie in the order of the rows that they go to, so they are read straight through.
void sampleKey(const Curves& curves, std::size_t key, float* pose) {
  const bool cubic = curves.interpolation == Interpolation::Cubic;
  const float* from = &curves.values[(cubic ? (3 * key) + 1 : key) * curves.stride];
  for (const KeyedRow& row : curves.plain) {
    storeKeyed(row, 0, load(from), pose);
    from += kLanes;
  }
  for (const KeyedRow& row : curves.rotations) {
    storeKeyed(row, cubic ? normalized(loadQuats(from)) : loadQuats(from), pose);
    from += 4 * kLanes;
  }
}

/// Slerp weighs a key by sin(t a) / sin(a). That is a power series in cos(a) - 1 whose coefficients depend on t alone,
/// and all the channels here share t: so each rotation costs a short polynomial, and no trigonometry or square root.
/// Keys have length 1 and the sign nearer the key before, so cos(a) is never negative and the series converges.
void sampleLinear(const Curves& curves, std::size_t key, float t, float* pose) {
  const float* from = &curves.values[key * curves.stride];
  const std::size_t next = curves.stride;
  const Lanes share = splat(t);
  for (const KeyedRow& row : curves.plain) {
    storeKeyed(row, 0, load(from) + (load(from + next) - load(from)) * share, pose);
    from += kLanes;
  }
  if (curves.rotations.empty()) return;

  const auto terms = static_cast<std::size_t>(curves.slerpTerms);
  const float u = 1 - t;
  std::array<float, kMostSlerpTerms + 1> earlier, later;
  earlier[0] = u;
  later[0] = t;
  for (std::size_t i = 1; i <= terms; ++i) {
    const auto n = static_cast<float>(static_cast<int>(i));
    const float scale = 1 / (n * ((2 * n) + 1));
    earlier[i] = earlier[i - 1] * (((u * u) - (n * n)) * scale);
    later[i] = later[i - 1] * (((t * t) - (n * n)) * scale);
  }
  for (const KeyedRow& row : curves.rotations) {
    const Quats a = loadQuats(from);
    const Quats b = loadQuats(from + next);
    const Lanes x = dot(a, b) - splat(1);
    Lanes p = splat(earlier[terms]);
    Lanes q = splat(later[terms]);
    for (std::size_t i = terms; i-- > 0;) {
      p = p * x + splat(earlier[i]);
      q = q * x + splat(later[i]);
    }
    storeKeyed(row, weighted(a, p, b, q), pose);
    from += 4 * kLanes;
  }
}

/// Hermite's spline, whose four weights all channels share. A key is three runs (in-tangent, value, out-tangent), so
/// the four that a span needs are consecutive. Rotations are mixed as plain numbers and then normalised, as in glTF.
void sampleCubic(const Curves& curves, std::size_t key, float t, float* pose) {
  const float span = curves.times[key + 1] - curves.times[key];
  const float u = 1 - t;
  const Lanes first = splat(u * u * (1 + (2 * t)));
  const Lanes outTangent = splat(u * u * t * span);
  const Lanes inTangent = splat(-t * t * u * span);
  const Lanes second = splat(t * t * (1 + (2 * u)));
  const float* from = &curves.values[((3 * key) + 1) * curves.stride];
  const auto next = [&, run = curves.stride] {
    const float* at = std::exchange(from, from + kLanes);
    return load(at) * first + load(at + run) * outTangent + load(at + (2 * run)) * inTangent +
           load(at + (3 * run)) * second;
  };
  for (const KeyedRow& row : curves.plain) storeKeyed(row, 0, next(), pose);
  for (const KeyedRow& row : curves.rotations) storeKeyed(row, normalized({next(), next(), next(), next()}), pose);
}

/// Stores one row of four nodes' matrices, given as that row's four columns.
HWY_INLINE void storeRow(Lanes a, Lanes b, Lanes c, Lanes d, std::size_t row, MatrixRows* to) {
  const Lanes lowAb = hn::InterleaveLower(kTag, a, b);
  const Lanes lowCd = hn::InterleaveLower(kTag, c, d);
  const Lanes highAb = hn::InterleaveUpper(kTag, a, b);
  const Lanes highCd = hn::InterleaveUpper(kTag, c, d);
  store(hn::ConcatLowerLower(kTag, lowCd, lowAb), &to[0].rows[row].x);
  store(hn::ConcatUpperUpper(kTag, lowCd, lowAb), &to[1].rows[row].x);
  store(hn::ConcatLowerLower(kTag, highCd, highAb), &to[2].rows[row].x);
  store(hn::ConcatUpperUpper(kTag, highCd, highAb), &to[3].rows[row].x);
}

/// Position x rotation x scale for the four nodes of a block. Rotations must have length 1.
HWY_INLINE void blockToMatrices(const float* block, MatrixRows* to) {
  const auto row = [block](std::size_t number) { return load(block + (number * kLanes)); };
  const auto [x, y, z, w] = loadQuats(block + (kRotationRow * kLanes));
  const Lanes x2 = x + x, y2 = y + y, z2 = z + z, one = splat(1);
  const Lanes xx = x * x2, yy = y * y2, zz = z * z2, xy = x * y2, xz = x * z2, yz = y * z2;
  const Lanes wx = w * x2, wy = w * y2, wz = w * z2;
  const Lanes sx = row(kScaleRow), sy = row(kScaleRow + 1), sz = row(kScaleRow + 2);
  storeRow((one - yy - zz) * sx, (xy - wz) * sy, (xz + wy) * sz, row(kPositionRow), 0, to);
  storeRow((xy + wz) * sx, (one - xx - zz) * sy, (yz - wx) * sz, row(kPositionRow + 1), 1, to);
  storeRow((xz - wy) * sx, (yz + wx) * sy, (one - xx - yy) * sz, row(kPositionRow + 2), 2, to);
}

/// Each row weighs `inner`'s rows by one of `outer`'s. Those are loaded first, so `product` may be `inner`.
HWY_INLINE void multiply(const MatrixRows& outer, const MatrixRows& inner, MatrixRows& product) {
  const Lanes first = load(&inner.rows[0].x), second = load(&inner.rows[1].x), third = load(&inner.rows[2].x);
  for (std::size_t i = 0; i < 3; ++i) {
    const Lanes row = load(&outer.rows[i].x);
    const Lanes shift = hn::IfThenZeroElse(hn::FirstN(kTag, 3), row);
    store((hn::Broadcast<0>(row) * first + hn::Broadcast<1>(row) * second) + (hn::Broadcast<2>(row) * third + shift),
          &product.rows[i].x);
  }
}

bool isAtRest(const Compiled& model, std::span<const float> pose, Index node) {
  for (std::size_t row = 0; row < kBlockFloats / kLanes; ++row) {
    const float rest = model.restPose[poseOffset(node, row)];
    if (std::abs(pose[poseOffset(node, row)] - rest) > 1e-6F * (1 + std::abs(rest))) return false;
  }
  return true;
}

bool isRotationRow(const Compiled& model, std::size_t offset) {
  return offset < model.blocks * kBlockFloats && offset % kBlockFloats == kRotationRow * kLanes;
}

/// The short way from `a` to `b`.
HWY_INLINE Quats nlerp(const Quats& a, const Quats& b, float weight) {
  return normalized(
      weighted(a, splat(1 - weight), b, hn::IfThenElse(dot(a, b) < splat(0), splat(-weight), splat(weight))));
}

HWY_INLINE Quats multiplied(const Quats& a, const Quats& b) {
  return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
          a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// Rewrites each row of a pose with `plain(offset)`, and each four rows of rotation with `rotation(offset)`.
template <class Plain, class Rotation>
HWY_INLINE void rewriteRows(const Compiled& model, std::span<float> pose, Plain plain, Rotation rotation) {
  for (std::size_t at = 0; at < pose.size(); at += kLanes) {
    if (!isRotationRow(model, at)) {
      store(plain(at), &pose[at]);
      continue;
    }
    const Quats rotations = rotation(at);
    store(rotations.x, &pose[at]);
    store(rotations.y, &pose[at += kLanes]);
    store(rotations.z, &pose[at += kLanes]);
    store(rotations.w, &pose[at += kLanes]);
  }
}

}  // namespace

// One search for a key serves each group of channels. It keeps no cursor, so a pose depends on the time alone.
void sample(const CompiledClip& clip, float time, std::span<float> pose) {
  for (const Curves& curves : clip.curves) {
    if (!(time < curves.times.back())) {
      sampleKey(curves, curves.times.size() - 1, pose.data());
    } else if (time < curves.times.front()) {
      sampleKey(curves, 0, pose.data());
    } else {
      const std::size_t key = keyBefore(curves, time);
      const float t = (time - curves.times[key]) / (curves.times[key + 1] - curves.times[key]);
      switch (curves.interpolation) {
        case Interpolation::Step:
          sampleKey(curves, key, pose.data());
          break;
        case Interpolation::Linear:
          sampleLinear(curves, key, t, pose.data());
          break;
        case Interpolation::Cubic:
          sampleCubic(curves, key, t, pose.data());
          break;
      }
    }
  }
}

// Whole rows are mixed, keyed or not: where the poses agree, that changes nothing. Rotations keep length 1.
void blend(const Compiled& model, std::span<float> pose, std::span<const float> target, float weight) {
  rewriteRows(
      model, pose,
      [&](std::size_t at) { return load(&pose[at]) + (load(&target[at]) - load(&pose[at])) * splat(weight); },
      [&](std::size_t at) { return nlerp(loadQuats(&pose[at]), loadQuats(&target[at]), weight); });
}

// A rotation's difference is inverse(rest) x target, in the node's own space; at full weight, rest becomes target.
void addDifference(const Compiled& model, std::span<float> pose, std::span<const float> target, float weight) {
  const std::vector<float>& rest = model.restPose;
  rewriteRows(
      model, pose,
      [&](std::size_t at) { return load(&pose[at]) + (load(&target[at]) - load(&rest[at])) * splat(weight); },
      [&](std::size_t at) {
        const Quats from = loadQuats(&rest[at]);
        const Quats difference =
            multiplied({hn::Neg(from.x), hn::Neg(from.y), hn::Neg(from.z), from.w}, loadQuats(&target[at]));
        return multiplied(loadQuats(&pose[at]), nlerp({splat(0), splat(0), splat(0), splat(1)}, difference, weight));
      });
}

// Local matrices become the model's in place: links come parents first, so a parent is done when its child reads it.
// A pose cannot hold shear, so a sheared node has its stored matrix for as long as nothing moves it.
void computeMatrices(const Compiled& model, std::span<const float> pose, std::span<MatrixRows> matrices) {
  const std::size_t blocks = model.blocks;
  for (std::size_t i = 0; i < blocks; ++i) blockToMatrices(&pose[i * kBlockFloats], &matrices[i * kLanes]);
  for (const Index node : model.shearedNodes) {
    if (isAtRest(model, pose, node))
      matrices[node] = MatrixRows::from(Affine3::from(*model.description.nodes[node].sheared));
  }
  for (const auto [node, parent] : model.links) multiply(matrices[parent], matrices[node], matrices[node]);
  MatrixRows* joint = matrices.data() + (blocks * kLanes);
  const MatrixRows* inverseBind = model.inverseBinds.data();
  for (const Index node : model.jointNodes) multiply(matrices[node], *inverseBind++, *joint++);
}

}  // namespace butai::model
