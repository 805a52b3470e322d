// Numbers that have one value in each SIMD lane, with the arithmetic of plain ones: eight lanes with AVX2, else four.
//
// Kernels are written as if for one puppet, with `select` in place of `if`. `any` and `all` may only skip work that
// would change no lane, so that a lane's result never depends on the others.

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
using IntTag = hn::RebindToSigned<Tag>;
using QuadTag = hn::FixedTag<float, 4>;
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag());

/// Kernels that do not fuse a multiply and an add must give the same bits on every processor. So they use nothing that
/// is approximate, and this file evens out what the instruction sets make of signed zeros and of not-a-number. The sign
/// of the latter is the processor's own, so no finite result may depend on it.
inline constexpr bool kFuses = HWY_NATIVE_FMA != 0;

/// A bit for each lane.
using LaneBits = std::uint8_t;
inline constexpr LaneBits kAllLanes = (1U << kLanes) - 1;
using LaneArray = std::array<float, kLanes>;

/// A plain float converts to one that is alike in all lanes, so formulas can mix the two.
struct Real {
  Real() = default;
  HWY_INLINE Real(hn::Vec<Tag> lanes) : v(lanes) {}
  HWY_INLINE Real(float all) : v(hn::Set(Tag(), all)) {}

  hn::Vec<Tag> v;
};

struct Mask {
  hn::Mask<Tag> m;
};

HWY_INLINE Real load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Real a, float* to) { hn::StoreU(a.v, Tag(), to); }

/// A constant that is stored once for each lane, so that an instruction can take it straight from memory.
struct Spread {
  constexpr explicit Spread(float value) {
    for (float& lane : lanes) lane = value;
  }
  HWY_INLINE operator Real() const { return load(lanes); }

  alignas(sizeof(LaneArray)) float lanes[kLanes] = {};
};

/// Hides a table of those from GCC, which would otherwise spend an instruction and a register on each.
template <class Table>
HWY_INLINE const Table& inMemory(const Table& table) {
  const Table* address = &table;
#if HWY_COMPILER_GCC_ACTUAL
  asm("" : "+r"(address));
#endif
  return *address;
}

HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.v, b.v); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.v, b.v); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.v, b.v); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.v, b.v); }
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.v); }
/// a b + c and c - a b, fused where these kernels may.
template <class Vector>
HWY_INLINE Vector mulAddVectors(Vector a, Vector b, Vector c) {
  return kFuses ? hn::MulAdd(a, b, c) : hn::Add(hn::Mul(a, b), c);
}
HWY_INLINE Real mulAdd(Real a, Real b, Real c) { return mulAddVectors(a.v, b.v, c.v); }
HWY_INLINE Real negMulAdd(Real a, Real b, Real c) { return kFuses ? Real(hn::NegMulAdd(a.v, b.v, c.v)) : c - (a * b); }

HWY_INLINE Mask operator<(Real a, Real b) { return {hn::Lt(a.v, b.v)}; }
HWY_INLINE Mask operator>(Real a, Real b) { return {hn::Gt(a.v, b.v)}; }
HWY_INLINE Mask operator<=(Real a, Real b) { return {hn::Le(a.v, b.v)}; }
HWY_INLINE Mask operator>=(Real a, Real b) { return {hn::Ge(a.v, b.v)}; }
HWY_INLINE Mask operator==(Real a, Real b) { return {hn::Eq(a.v, b.v)}; }
// Only with AVX2 does Highway take not-a-number to be neither equal nor unequal.
HWY_INLINE Mask operator!=(Real a, Real b) {
  return {kFuses || kLanes == 4 ? hn::Ne(a.v, b.v) : hn::Not(hn::Eq(a.v, b.v))};
}

HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.m, b.m)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.m, b.m)}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.m, b.m)}; }
HWY_INLINE Mask operator~(Mask a) { return {hn::Not(a.m)}; }
HWY_INLINE bool any(Mask a) { return !hn::AllFalse(Tag(), a.m); }
HWY_INLINE bool all(Mask a) { return hn::AllTrue(Tag(), a.m); }
HWY_INLINE Mask everywhere(bool truth) { return {hn::FirstN(Tag(), truth ? kLanes : 0)}; }

// Highway may touch eight bytes for any number of bits.
HWY_INLINE LaneBits bitsOf(Mask a) {
  std::array<std::uint8_t, 8> bytes = {};
  hn::StoreMaskBits(Tag(), a.m, bytes.data());
  return bytes[0];
}
HWY_INLINE Mask maskOf(LaneBits bits) {
  const std::array<std::uint8_t, 8> bytes = {bits};
  return {hn::LoadMaskBits(Tag(), bytes.data())};
}

HWY_INLINE Real select(Mask where, Real yes, Real no) { return hn::IfThenElse(where.m, yes.v, no.v); }
/// `a`, or else 0.
HWY_INLINE Real only(Mask where, Real a) { return hn::IfThenElseZero(where.m, a.v); }
HWY_INLINE Real negatedIf(Mask where, Real a) { return hn::Xor(a.v, only(where, -0.0F).v); }

HWY_INLINE Real abs(Real a) { return hn::Abs(a.v); }
HWY_INLINE Real sqrt(Real a) { return hn::Sqrt(a.v); }
// SSE2 never rounds to -0, and adding 0 does away with that on the others.
HWY_INLINE Real floor(Real a) { return kFuses ? Real(hn::Floor(a.v)) : Real(hn::Floor(a.v)) + 0; }
HWY_INLINE Real ceil(Real a) { return kFuses ? Real(hn::Ceil(a.v)) : Real(hn::Ceil(a.v)) + 0; }
HWY_INLINE Real trunc(Real a) { return hn::Trunc(a.v); }
// On x86 and in WebAssembly, the instructions are just these choices.
inline constexpr bool kUsesMinMax = kFuses || HWY_ARCH_X86 != 0 || HWY_ARCH_WASM != 0;
HWY_INLINE Real lesser(Real a, Real b) { return kUsesMinMax ? Real(hn::Min(a.v, b.v)) : select(a < b, a, b); }
HWY_INLINE Real greater(Real a, Real b) { return kUsesMinMax ? Real(hn::Max(a.v, b.v)) : select(a > b, a, b); }
/// Not-a-number gives `low`.
HWY_INLINE Real clamp(Real a, Real low, Real high) { return select(a > low, lesser(a, high), low); }
HWY_INLINE Real sign(Real a) { return only(kFuses ? a != 0 : abs(a) > 0, hn::CopySignToAbs(Real(1).v, a.v)); }
HWY_INLINE Real lerp(Real a, Real b, Real share) { return mulAdd(b - a, share, a); }
/// 0 for 0.
HWY_INLINE Real reciprocal(Real a) { return only(a != 0, 1 / a); }

/// Four numbers that lie side by side in each lane's own memory.
struct Quad {
  Real a, b, c, d;
};

/// An array of floats for each lane.
using LaneArrays = std::array<float*, kLanes>;

/// Within each half of a register.
HWY_INLINE Quad transposed(const Quad& rows) {
  const Tag tag;
  const auto lowEven = hn::InterleaveLower(tag, rows.a.v, rows.c.v),
             lowOdd = hn::InterleaveLower(tag, rows.b.v, rows.d.v);
  const auto highEven = hn::InterleaveUpper(tag, rows.a.v, rows.c.v),
             highOdd = hn::InterleaveUpper(tag, rows.b.v, rows.d.v);
  return {hn::InterleaveLower(tag, lowEven, lowOdd), hn::InterleaveUpper(tag, lowEven, lowOdd),
          hn::InterleaveLower(tag, highEven, highOdd), hn::InterleaveUpper(tag, highEven, highOdd)};
}

/// One index for the lower half of the lanes, and another for the upper half.
struct Twin {
  std::size_t low, high;
};

HWY_INLINE Twin operator+(Twin a, std::size_t b) { return {a.low + b, a.high + b}; }
HWY_INLINE Twin operator*(Twin a, std::size_t b) { return {a.low * b, a.high * b}; }

HWY_INLINE float* placeIn(const LaneArrays& arrays, std::size_t lane, std::size_t at) { return arrays[lane] + at; }
HWY_INLINE float* placeIn(const LaneArrays& arrays, std::size_t lane, Twin at) {
  return lane < kLanes / 2 ? arrays[lane] + at.low : arrays[lane - (kLanes / 2)] + at.high;
}

/// The four floats of one lane, beside those of the lane four above it. `at` is an index or a Twin.
template <class At>
HWY_INLINE Real loadRow(const LaneArrays& arrays, std::size_t lane, At at) {
#if HWY_MAX_BYTES >= 32
  return hn::Combine(Tag(), hn::LoadU(QuadTag(), placeIn(arrays, lane + 4, at)),
                     hn::LoadU(QuadTag(), placeIn(arrays, lane, at)));
#else
  return load(placeIn(arrays, lane, at));
#endif
}

template <class At>
HWY_INLINE void storeRow(Real row, const LaneArrays& arrays, std::size_t lane, At at) {
#if HWY_MAX_BYTES >= 32
  float *const low = placeIn(arrays, lane, at), *const high = placeIn(arrays, lane + 4, at);
  hn::StoreU(hn::LowerHalf(QuadTag(), row.v), QuadTag(), low);
  hn::StoreU(hn::UpperHalf(QuadTag(), row.v), QuadTag(), high);
#else
  store(row, placeIn(arrays, lane, at));
#endif
}

template <class At>
HWY_INLINE Quad loadRows(const LaneArrays& arrays, At at) {
  return {loadRow(arrays, 0, at), loadRow(arrays, 1, at), loadRow(arrays, 2, at), loadRow(arrays, 3, at)};
}

template <class At>
HWY_INLINE void storeRows(const Quad& rows, const LaneArrays& arrays, At at) {
  storeRow(rows.a, arrays, 0, at);
  storeRow(rows.b, arrays, 1, at);
  storeRow(rows.c, arrays, 2, at);
  storeRow(rows.d, arrays, 3, at);
}

/// A quad from each lane's array, as four Reals: plain loads and a transpose, which cost less than four gathers.
template <class At>
HWY_INLINE Quad loadQuads(const LaneArrays& arrays, At at) {
  return transposed(loadRows(arrays, at));
}

template <class At>
HWY_INLINE void storeQuads(const Quad& quad, const LaneArrays& arrays, At at) {
  storeRows(transposed(quad), arrays, at);
}

/// A quad for each lane from one array, in an order that the next function undoes.
HWY_INLINE Quad loadAdjacentQuads(const float* from) {
  return transposed({load(from), load(from + kLanes), load(from + (2 * kLanes)), load(from + (3 * kLanes))});
}

HWY_INLINE void storeAdjacentQuads(const Quad& quad, float* to) {
  const Quad rows = transposed(quad);
  store(rows.a, to);
  store(rows.b, to + kLanes);
  store(rows.c, to + (2 * kLanes));
  store(rows.d, to + (3 * kLanes));
}

/// Two floats, over and over.
template <class AnyTag>
HWY_INLINE hn::Vec<AnyTag> spreadPair(AnyTag tag, const float* pair) {
  // As a double, since x86 spreads one of those as it loads it, and an integer only with a shuffle.
  std::conditional_t<HWY_HAVE_FLOAT64, double, std::uint64_t> bits = 0;
  std::memcpy(&bits, pair, sizeof bits);
  return hn::BitCast(tag, hn::Set(hn::Repartition<decltype(bits), AnyTag>(), bits));
}
HWY_INLINE Real spreadPair(const float* pair) { return spreadPair(Tag(), pair); }

/// The same four numbers in every lane.
HWY_INLINE Quad spreadQuad(const float* from) { return {from[0], from[1], from[2], from[3]}; }

HWY_INLINE void storeFirstLane(const Quad& quad, float* to) {
  hn::StoreU(hn::ResizeBitCast(QuadTag(), transposed(quad).a.v), QuadTag(), to);
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
