// Points, matrices and angles in the plane, one for each lane. Angles are in degrees, as rigs key them. The
// trigonometry is polynomial, with no branch and no table.

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

inline constexpr float kDegree = 0.017453292519943295F;

struct Pair {
  Real x, y;
};

HWY_INLINE Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Pair operator*(Pair a, Pair b) { return {a.x * b.x, a.y * b.y}; }
HWY_INLINE Pair operator*(Pair a, Real factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Pair mulAdd(Pair a, Real factor, Pair b) { return {mulAdd(a.x, factor, b.x), mulAdd(a.y, factor, b.y)}; }
HWY_INLINE Pair select(Mask where, Pair yes, Pair no) {
  return {select(where, yes.x, no.x), select(where, yes.y, no.y)};
}
HWY_INLINE Real dot(Pair a, Pair b) { return mulAdd(a.x, b.x, a.y * b.y); }
// Not fused, so that parallel vectors give exactly 0.
HWY_INLINE Real cross(Pair a, Pair b) { return (a.x * b.y) - (a.y * b.x); }
HWY_INLINE Real length(Pair a) { return sqrt(dot(a, a)); }
/// A quarter turn counter-clockwise.
HWY_INLINE Pair perpendicular(Pair a) { return {-a.y, a.x}; }
/// What stands for a vector where only its direction counts. As in atan2, one of no length points along x.
HWY_INLINE Pair withDirection(Pair a) {
  return {select((a.x == 0) & (a.y == 0), hn::CopySignToAbs(Real(1).v, a.x.v), a.x), a.y};
}
/// Turns by the angle of a unit vector.
HWY_INLINE Pair turned(Pair a, Pair by) { return {negMulAdd(a.y, by.y, a.x * by.x), mulAdd(a.x, by.y, a.y * by.x)}; }

/// By its columns.
struct Matrix {
  Pair x, y;
};

HWY_INLINE Pair operator*(const Matrix& m, Pair a) { return mulAdd(m.x, a.x, m.y * a.y); }
HWY_INLINE Matrix operator*(const Matrix& m, const Matrix& inner) { return {m * inner.x, m * inner.y}; }
/// The matrix followed by a scale.
HWY_INLINE Matrix scaled(const Matrix& m, Pair scale) { return {m.x * scale, m.y * scale}; }
HWY_INLINE Matrix turned(const Matrix& m, Pair by) { return {turned(m.x, by), turned(m.y, by)}; }
HWY_INLINE Real determinant(const Matrix& m) { return cross(m.x, m.y); }
HWY_INLINE Matrix select(Mask where, const Matrix& yes, const Matrix& no) {
  return {select(where, yes.x, no.x), select(where, yes.y, no.y)};
}

/// Zero if the determinant is no larger than `smallest`.
HWY_INLINE Matrix inverse(const Matrix& m, float smallest = 0) {
  const Real area = determinant(m);
  const Real factor = only(abs(area) > smallest, 1 / area);
  return {Pair{m.y.y, -m.x.y} * factor, Pair{-m.y.x, m.x.x} * factor};
}

struct World {
  Matrix axes;
  Pair origin;
};

// Vector by vector, so that no compiler goes through a copy on the stack.
HWY_INLINE void assign(Pair& to, Pair from) {
  to.x.v = from.x.v;
  to.y.v = from.y.v;
}
HWY_INLINE void assign(World& to, const World& from) {
  assign(to.axes.x, from.axes.x);
  assign(to.axes.y, from.axes.y);
  assign(to.origin, from.origin);
}

HWY_INLINE Pair operator*(const World& world, Pair a) {
  return mulAdd(world.axes.x, a.x, mulAdd(world.axes.y, a.y, world.origin));
}
HWY_INLINE World select(Mask where, const World& yes, const World& no) {
  return {select(where, yes.axes, no.axes), select(where, yes.origin, no.origin)};
}

/// Spine's π is a little too large, so its quarter turn overshoots by this many radians. That gives the zeros in a
/// bone of scale 0 their signs, which decide the way that constraints turn it.
inline constexpr float kQuarterTurnExcess = 2.32051e-8F;

struct Trigonometry {
  Spread rounder{12582912};  ///< Adding this leaves a whole number in a float's lowest bits.
  Spread quarter{90}, half{180}, perQuarter{1.0F / 90}, degree{kDegree}, perDegree{1 / kDegree};
  Spread excess{kQuarterTurnExcess}, one{1}, signBit{-0.0F}, tiny{1e-37F};
  // The coefficients of each power.
  Spread sine3{-1.6666655e-1F}, sine5{8.3321609e-3F}, sine7{-1.9515296e-4F};
  Spread cosine2{-0.5F}, cosine4{4.1666646e-2F}, cosine6{-1.3887316e-3F}, cosine8{2.4433157e-5F};
  Spread arc3{-0.3333314528F}, arc5{0.1999355085F}, arc7{-0.1420889944F}, arc9{0.1065626393F};
  Spread arc11{-0.0752896400F}, arc13{0.0429096138F}, arc15{-0.0161657367F}, arc17{0.0028662257F};
};
inline constexpr Trigonometry kTrigonometry;

/// The unit vector at an angle. Whole quarter turns are taken off in degrees, where that is exact; polynomials give the
/// sine and cosine of the rest, within 45 degrees; and the low bits of the quarters swap and negate the two.
HWY_INLINE Pair direction(Real degrees) {
  const Trigonometry& k = inMemory(kTrigonometry);
  const Real rounded = mulAdd(degrees, k.perQuarter, k.rounder);
  const Real quarters = rounded - k.rounder;
  const Real rest = mulAdd(negMulAdd(quarters, k.quarter, degrees), k.degree, quarters * k.excess);
  const Real square = rest * rest;
  const Real sine = mulAdd(mulAdd(mulAdd(square, k.sine7, k.sine5), square, k.sine3), square * rest, rest);
  const Real cosine = mulAdd(mulAdd(mulAdd(square, k.cosine8, k.cosine6), square, k.cosine4), square * square,
                             mulAdd(square, k.cosine2, k.one));

  const auto quadrant = hn::BitCast(IntTag(), rounded.v);
  const auto odd = hn::BitCast(Tag(), hn::ShiftLeft<31>(quadrant));
  const auto below = hn::And(hn::BitCast(Tag(), hn::ShiftLeft<30>(quadrant)), Real(k.signBit).v);
  return {hn::Xor(hn::IfNegativeThenElse(odd, sine.v, cosine.v), hn::Xor(odd, below)),
          hn::Xor(hn::IfNegativeThenElse(odd, cosine.v, sine.v), below)};
}

/// As atan2, also in what it makes of signed zeros. A polynomial covers the first octant, and reflections the rest.
HWY_INLINE Real angleOf(Pair a) {
  const Trigonometry& k = inMemory(kTrigonometry);
  const Real signBit = k.signBit, across = hn::AndNot(signBit.v, a.x.v), up = hn::AndNot(signBit.v, a.y.v);
  // In this order, not-a-number in either gives not-a-number.
  const Real slope = lesser(across, up) / greater(k.tiny, greater(up, across));
  const Real square = slope * slope, fourth = square * square;
  const Real low = mulAdd(mulAdd(square, k.arc7, k.arc5), fourth, mulAdd(square, k.arc3, k.one));
  const Real high =
      mulAdd(mulAdd(fourth, k.arc17, mulAdd(square, k.arc15, k.arc13)), fourth, mulAdd(square, k.arc11, k.arc9));
  Real degrees = mulAdd(high, fourth * fourth, low) * (slope * k.perDegree);
  degrees = select(up > across, k.quarter - degrees, degrees);
  return hn::Or(hn::IfNegativeThenElse(a.x.v, (k.half - degrees).v, degrees.v), hn::And(signBit.v, a.y.v));
}

/// Takes away at most one turn.
HWY_INLINE Real fold(Real degrees) { return degrees - only(degrees > 180, 360) + only(degrees < -180, 360); }
/// Into [-180, 180), and into (-180, 180].
HWY_INLINE Real wrapLow(Real degrees) { return negMulAdd(floor((degrees / 360) + 0.5F), 360, degrees); }
HWY_INLINE Real wrapHigh(Real degrees) { return negMulAdd(ceil((degrees / 360) - 0.5F), 360, degrees); }

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
