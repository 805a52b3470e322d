// Fills the lanes when a batch has few puppets.
//
// Such a batch is repeated across the register: three puppets take the lanes 0 to 3, and again 4 to 7. Each repeat is a
// slice. Most steps do the same in every slice, but steps of one stage can take a slice each, at the cost of blending
// their inputs and spreading their results. A lane does the same arithmetic either way, and so gets the same bits.

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

class Slices {
 public:
  HWY_INLINE explicit Slices(std::size_t puppets)
      : width(std::bit_ceil(puppets)),
        count(kLanes >> std::countr_zero(width)),
        members_(hn::And(hn::Iota(IntTag(), 0), hn::Set(IntTag(), static_cast<std::int32_t>(width - 1)))) {}

  /// The lanes of the slices before one.
  [[nodiscard]] HWY_INLINE Mask before(std::size_t slice) const { return {hn::FirstN(Tag(), slice * width)}; }

  /// One slice, in all of them.
  [[nodiscard]] HWY_INLINE Real spread(Real a, std::size_t slice) const {
    const auto lanes = hn::Add(members_, hn::Set(IntTag(), static_cast<std::int32_t>(slice * width)));
    return hn::TableLookupLanes(a.v, hn::IndicesFromVec(Tag(), lanes));
  }
  [[nodiscard]] HWY_INLINE Mask spread(Mask a, std::size_t slice) const {
    return {hn::MaskFromVec(spread(Real(hn::VecFromMask(Tag(), a.m)), slice).v)};
  }
  [[nodiscard]] HWY_INLINE Pair spread(Pair a, std::size_t slice) const {
    return {spread(a.x, slice), spread(a.y, slice)};
  }
  [[nodiscard]] HWY_INLINE World spread(const World& a, std::size_t slice) const {
    return {{spread(a.axes.x, slice), spread(a.axes.y, slice)}, spread(a.origin, slice)};
  }

  const std::size_t width, count;

 private:
  hn::Vec<IntTag> members_;
};

// Two steps at a time need no table: they take a half of the register each. See Twin.

HWY_INLINE Real halves(Real low, Real high) { return hn::ConcatUpperLower(Tag(), high.v, low.v); }
HWY_INLINE Pair halves(Pair low, Pair high) { return {halves(low.x, high.x), halves(low.y, high.y)}; }
HWY_INLINE World halves(const World& low, const World& high) {
  return {{halves(low.axes.x, high.axes.x), halves(low.axes.y, high.axes.y)}, halves(low.origin, high.origin)};
}

/// One half, in both.
template <bool High>
HWY_INLINE Real spreadHalf(Real a) {
  return High ? hn::ConcatUpperUpper(Tag(), a.v, a.v) : hn::ConcatLowerLower(Tag(), a.v, a.v);
}
template <bool High>
HWY_INLINE Mask spreadHalf(Mask a) {
  return {hn::MaskFromVec(spreadHalf<High>(Real(hn::VecFromMask(Tag(), a.m))).v)};
}
template <bool High>
HWY_INLINE Pair spreadHalf(Pair a) {
  return {spreadHalf<High>(a.x), spreadHalf<High>(a.y)};
}
template <bool High>
HWY_INLINE World spreadHalf(const World& a) {
  return {{spreadHalf<High>(a.axes.x), spreadHalf<High>(a.axes.y)}, spreadHalf<High>(a.origin)};
}

/// Four numbers of one array for each half.
HWY_INLINE Quad spreadQuad(const float* from, Twin at) {
#if HWY_MAX_BYTES >= 32
  const auto both = hn::Combine(Tag(), hn::LoadU(QuadTag(), from + at.high), hn::LoadU(QuadTag(), from + at.low));
  return {hn::Broadcast<0>(both), hn::Broadcast<1>(both), hn::Broadcast<2>(both), hn::Broadcast<3>(both)};
#else
  const Real low = load(from + at.low), high = load(from + at.high);
  return transposed({low, low, high, high});
#endif
}
HWY_INLINE Quad spreadQuad(const float* from, std::size_t at) { return spreadQuad(from + at); }

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
