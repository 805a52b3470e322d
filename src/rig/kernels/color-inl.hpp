// Turns slots' colours into bytes, with the roundings of Color::bytes.

#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

inline unsigned packColors(const float* colors, const Color& tint, std::uint32_t* packed) {
  const IntTag ints;
  const Quad factors = {tint.r, tint.g, tint.b, tint.a};
  unsigned faded = 0;
  for (std::size_t first = 0; first < kColorBlock; first += kLanes) {
    const auto rowAt = [&](std::size_t row) HWY_ATTR -> Real {
      const float* const low = colors + ((first + row) * kQuad);
#if HWY_MAX_BYTES >= 32
      return hn::Combine(Tag(), hn::LoadU(QuadTag(), low + (kQuad * kQuad)), hn::LoadU(QuadTag(), low));
#else
      return load(low);
#endif
    };
    const Quad channels = transposed({rowAt(0), rowAt(1), rowAt(2), rowAt(3)});
    const auto levelsOf = [ints](Real channel) HWY_ATTR {
      const auto halves = hn::ConvertInRangeTo(ints, clamp(channel * 510, 0, 510).v);
      return hn::ShiftRight<1>(hn::Add(halves, hn::Set(ints, 1)));
    };
    const Real alpha = channels.d * factors.d;
    auto words =
        hn::Or(hn::Or(levelsOf(channels.a * factors.a), hn::ShiftLeft<8>(levelsOf(channels.b * factors.b))),
               hn::Or(hn::ShiftLeft<16>(levelsOf(channels.c * factors.c)), hn::ShiftLeft<24>(levelsOf(alpha))));
    if constexpr (std::endian::native == std::endian::big) words = hn::ReverseLaneBytes(words);
    const hn::RebindToUnsigned<Tag> tag;
    hn::StoreU(hn::BitCast(tag, words), tag, packed + first);
    faded |= unsigned{bitsOf(~(alpha > 0))} << first;
  }
  return faded;
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
