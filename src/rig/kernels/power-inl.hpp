// Powers, by series. Highway's own fuse where they can, and may round otherwise in its next release.

#include <bit>
#include <cstdint>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

inline constexpr int kMantissaBits = 23;

/// Takes off whole powers of 2, which leaves a number near 1, and sums the series of that one's area tangent.
HWY_INLINE Real binaryLogarithm(Real a) {
  constexpr auto kLeast = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2);
  const auto bits = hn::BitCast(IntTag(), a.v);
  const auto whole = hn::ShiftRight<kMantissaBits>(hn::Sub(bits, hn::Set(IntTag(), kLeast)));
  const Real rest = hn::BitCast(Tag(), hn::Sub(bits, hn::ShiftLeft<kMantissaBits>(whole)));
  const Real ratio = (rest - 1) / (rest + 1), square = ratio * ratio;
  const Real series =
      mulAdd(mulAdd(mulAdd(mulAdd(square, 1.0F / 9, 1.0F / 7), square, 0.2F), square, 1.0F / 3), square, 1);
  return mulAdd(series, ratio * (2 * std::numbers::log2e_v<float>), hn::ConvertTo(Tag(), whole));
}

/// The base must be above 0.
HWY_NOINLINE inline Real power(Real base, Real exponent) {
  constexpr int kBias = 127;
  const Real doublings = clamp(binaryLogarithm(base) * exponent, 1 - kBias, kBias);
  const Real rounded = doublings + kTrigonometry.rounder;
  const Real rest = (doublings - (rounded - kTrigonometry.rounder)) * std::numbers::ln2_v<float>;
  Real series = 1.0F / 5040;
  for (const float term : {1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F})
    series = mulAdd(series, rest, term);
  const auto biased = hn::Add(hn::BitCast(IntTag(), rounded.v), hn::Set(IntTag(), kBias));
  return series * hn::BitCast(Tag(), hn::ShiftLeft<kMantissaBits>(biased));
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
