#include "model/read/fbx/curve.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace butai::model::fbx {
namespace {

using CurveKey = Curve::Key;

constexpr std::uint32_t kStepKey = 0x2, kLinearKey = 0x4, kCubicKey = 0x8;
constexpr std::uint32_t kStepsAtOnce = 0x100;  // A step to the next key's value just after this key.
constexpr std::uint32_t kAutoSlope = 0x100, kTensionSlope = 0x200, kGivenSlope = 0x400, kBrokenSlope = 0x800;
constexpr std::uint32_t kFlatBesideEqual = 0x1000, kTimeIndependent = 0x2000, kNoOvershoot = 0x4000;
constexpr std::uint32_t kWeightedOut = 0x1000000, kWeightedNextIn = 0x2000000;

/// The low 32 bits of a whole number.
std::uint32_t bitsOf(double number) {
  return std::abs(number) < 1e18 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) : 0;
}

/// Version 7 keeps times and values in arrays, and runs of keys share their flags and four numbers.
std::vector<CurveKey> keysFromArrays(const Document& document, const Record& record) {
  const std::vector<double>&times = record["KeyTime"].numbers, &values = record["KeyValueFloat"].numbers;
  if (times.size() != values.size()) document.fail(record, "a curve's times and values differ in number");
  std::vector<CurveKey> keys;
  keys.reserve(times.size());
  for (std::size_t i = 0; i < times.size(); ++i) keys.push_back({times[i], values[i], kLinearKey});

  const Record &flags = record["KeyAttrFlags"], &data = record["KeyAttrDataFloat"], &runs = record["KeyAttrRefCount"];
  std::size_t next = 0;
  for (std::size_t run = 0; run < flags.numbers.size(); ++run) {
    // From 7.2 on, text holds the bits of these floats as integers.
    const auto stored = [&](std::size_t i) {
      const double number = data.number((4 * run) + i);
      const bool asBits = document.isText() && document.version() >= 7200 && number == std::floor(number);
      return asBits ? std::bit_cast<float>(bitsOf(number)) : static_cast<float>(number);
    };
    CurveKey shape{.flags = bitsOf(flags.number(run)), .slopeOut = stored(0), .nextSlopeIn = stored(1)};
    shape.bias = stored(2);
    const auto weights = std::bit_cast<std::uint32_t>(stored(2));
    if ((shape.flags & kWeightedOut) != 0) shape.weightOut = (weights & 0xFFFF) / 9999.0;
    if ((shape.flags & kWeightedNextIn) != 0) shape.nextWeightIn = (weights >> 16) / 9999.0;
    for (std::uint32_t left = bitsOf(runs.number(run)); left > 0 && next < keys.size(); --left, ++next) {
      shape.time = keys[next].time;
      shape.value = keys[next].value;
      keys[next] = shape;
    }
  }
  return keys;
}

/// Version 6 has one list: a time, a value, and letters that each say what follows.
std::vector<CurveKey> keysFromList(const Document& document, const Record& record) {
  const Record& list = record["Key"];
  std::size_t at = 0;
  const auto take = [&] {
    if (at == list.numbers.size()) document.fail(list, "a list of keys ends within a key");
    return list.numbers[at++];
  };
  const auto letter = [&](std::string_view known) {
    const auto found = static_cast<char>(bitsOf(take()));
    if (known.find(found) == std::string_view::npos) {
      document.fail(list, "a key is of an unknown kind; export the file as FBX 7", ErrorCode::Unsupported);
    }
    return found;
  };
  std::vector<CurveKey> keys;
  while (at < list.numbers.size()) {
    CurveKey& key = keys.emplace_back(CurveKey{take(), take(), kLinearKey});
    const char mode = letter("CLU");
    if (mode == 'C')
      key.flags = kStepKey | (record["KeyVer"].number() >= 4004 && letter("sn") == 'n' ? kStepsAtOnce : 0);
    if (mode != 'U') continue;
    const char slopes = letter("sbapqt");
    const bool given = slopes == 's' || slopes == 'b';
    key.flags = kCubicKey | (given ? kGivenSlope : (slopes == 't' ? kTensionSlope : kAutoSlope));
    if (slopes == 'a' || slopes == 'q') key.flags |= kTimeIndependent | kNoOvershoot;
    if (slopes != 'a') {
      key.slopeOut = take();
      key.nextSlopeIn = take();
    }
    if (slopes == 't') key.bias = take();
    const char weights = slopes == 't' || record["KeyVer"].number() == 4003 ? 'n' : letter("nalr");
    if (weights == 'a' || weights == 'r') key.weightOut = take();
    if (weights == 'a' || weights == 'l') key.nextWeightIn = take();
  }
  return keys;
}

double chordSlope(const CurveKey& from, const CurveKey& to) {
  return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

/// The slope of a key whose file leaves it to the reader. A neighbour may be the key itself, at an end.
/// `lean` is how MotionBuilder keeps a dragged handle: a percentage toward the next key, or below 0 the one before.
double automaticSlope(const CurveKey& before, const CurveKey& key, const CurveKey& after, double lean) {
  const double in = chordSlope(before, key), out = chordSlope(key, after);
  const auto equal = [&](const CurveKey& other) { return &other != &key && std::abs(other.value - key.value) < 1e-4; };
  if ((key.flags & kFlatBesideEqual) != 0 && (equal(before) || equal(after))) return 0;
  double slope = chordSlope(before, after);
  if ((key.flags & kTimeIndependent) == 0 && before.time < key.time && key.time < after.time) {
    slope = (slope + std::lerp(in, out, (key.time - before.time) / (after.time - before.time))) / 2;
  }
  if (&before != &key && &after != &key) slope = std::lerp(slope, lean > 0 ? out : in, std::abs(lean) / 100);
  // Past 500 it also adds an amount, so that a key between level ones can lean.
  slope += std::copysign(40 * std::pow(std::max(std::abs(lean) - 500, 0.0) / 100, 2), lean);
  if ((key.flags & kNoOvershoot) == 0) return slope;
  if (!(in * out > 0)) return 0;
  return std::copysign(std::min({std::abs(slope), std::abs(in) / before.nextWeightIn, std::abs(out) / key.weightOut}),
                       in);
}

/// Kochanek and Bartels's slopes into and out of a key.
std::pair<double, double> tensionSlopes(const CurveKey& before, const CurveKey& key, const CurveKey& after) {
  const double tension = key.slopeOut, continuity = key.nextSlopeIn;
  const double share = (1 - tension) * (&before == &key || &after == &key ? 1 : 0.5);
  const double in = share * (1 + key.bias) * chordSlope(before, key);
  const double out = share * (1 - key.bias) * chordSlope(key, after);
  return {(in * (1 - continuity)) + (out * (1 + continuity)), (in * (1 + continuity)) + (out * (1 - continuity))};
}

void solveSlopes(std::vector<CurveKey>& keys) {
  const std::vector<CurveKey> stored = keys;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const CurveKey &key = stored[i], &before = stored[i > 0 ? i - 1 : i],
                   &after = stored[std::min(i + 1, keys.size() - 1)];
    const auto isSolved = [](const CurveKey& each) {
      return (each.flags & kCubicKey) != 0 && (each.flags & kGivenSlope) == 0 &&
             (each.flags & (kAutoSlope | kTensionSlope)) != 0;
    };
    std::pair<double, double> slopes(chordSlope(before, key), 0);
    if (isSolved(key) && (key.flags & kTensionSlope) != 0) {
      slopes = tensionSlopes(before, key, after);
    } else if (isSolved(key)) {
      const bool leans = (key.flags & kBrokenSlope) != 0 && isSolved(before) && (before.flags & kTensionSlope) == 0;
      slopes = {automaticSlope(before, key, after, leans ? -before.nextSlopeIn : key.slopeOut),
                automaticSlope(before, key, after, key.slopeOut)};
    }
    if (isSolved(key)) keys[i].slopeOut = slopes.second;
    if (i > 0 && (isSolved(key) || (before.flags & kTensionSlope) != 0)) keys[i - 1].nextSlopeIn = slopes.first;
  }
}

double cubicBezier(double a, double b, double c, double d, double t) {
  const double s = 1 - t;
  return (s * s * ((s * a) + (3 * t * b))) + (t * t * ((3 * s * c) + (t * d)));
}

}  // namespace

Curve::Curve(Document& document, const Record& record, double ticksPerSecond) {
  document.budget().spend((record["KeyTime"].numbers.size() + record["Key"].numbers.size()) * 4);
  keys_ = record["Key"] ? keysFromList(document, record) : keysFromArrays(document, record);
  for (Key& key : keys_) {
    if (!std::isfinite(key.time + key.value)) document.fail(record, "a key holds a number that is not finite");
    key.time /= ticksPerSecond;
  }
  if (!std::ranges::is_sorted(keys_, {}, &Key::time)) std::ranges::stable_sort(keys_, {}, &Key::time);
  solveSlopes(keys_);
  // Exporters bake every number of every joint, and most never change. The ends stay, for the length of a take.
  const auto isStill = [this](const Key& key) {
    return key.value == keys_[0].value && ((key.flags & kCubicKey) == 0 || (key.slopeOut == 0 && key.nextSlopeIn == 0));
  };
  if (keys_.size() > 2 && std::ranges::all_of(keys_, isStill)) keys_.erase(keys_.begin() + 1, keys_.end() - 1);
  for (const bool after : {false, true}) {
    const Record& stored = record[after ? "Post-Extrapolation" : "Pre-Extrapolation"];
    const double repeats = stored["Repetition"].number(0, -1);
    if (!stored || keys_.empty() || keys_.front().time == keys_.back().time) continue;
    extensions_[after ? 1 : 0] = {static_cast<char>(bitsOf(stored["Type"].number())),
                                  repeats >= 0 ? std::floor(repeats) : std::numeric_limits<double>::infinity()};
  }
}

double Curve::at(double time) const {
  if (time < keys_.front().time) return beyond(time, false);
  return time > keys_.back().time ? beyond(time, true) : within(time);
}

double Curve::within(double time) const {
  const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
  if (next == keys_.begin()) return next->value;
  const Key& key = next[-1];
  if (next == keys_.end() || time == key.time) return key.value;
  if ((key.flags & kStepKey) != 0) return (key.flags & kStepsAtOnce) != 0 ? next->value : key.value;
  const double length = next->time - key.time;
  double t = (time - key.time) / length;
  if ((key.flags & kCubicKey) == 0) return std::lerp(key.value, next->value, t);
  if (std::abs(key.weightOut - (1.0 / 3)) + std::abs(key.nextWeightIn - (1.0 / 3)) > 1e-6) {
    // Weights bend time too, so the curve's parameter is searched for.
    const double share = std::exchange(t, 0.5);
    for (int bit = 2; bit < 32; ++bit) {
      t += std::ldexp(cubicBezier(0, key.weightOut, 1 - key.nextWeightIn, 1, t) < share ? 1 : -1, -bit);
    }
  }
  return cubicBezier(key.value, key.value + (key.slopeOut * key.weightOut * length),
                     next->value - (key.nextSlopeIn * key.nextWeightIn * length), next->value, t);
}

double Curve::beyond(double time, bool after) const {
  const auto [type, repeats] = extensions_[after ? 1 : 0];
  const Key &end = after ? keys_.back() : keys_.front(), &other = after ? keys_.front() : keys_.back();
  if (type == 'K') {
    const Key& last = after ? keys_[keys_.size() - 2] : end;
    double slope = after ? last.nextSlopeIn : last.slopeOut;
    if ((last.flags & kCubicKey) == 0) slope = (last.flags & kStepKey) != 0 ? 0 : chordSlope(last, (&last)[1]);
    return end.value + (slope * (time - end.time));
  }
  if ((type != 'R' && type != 'M' && type != 'A') || repeats == 0) return end.value;
  const double passes = std::min((time - end.time) / (end.time - other.time), repeats);
  const double pass = std::ceil(passes);
  const double share = type == 'M' && std::fmod(pass, 2) == 1 ? pass - passes : 1 - (pass - passes);
  return within(std::lerp(other.time, end.time, share)) + (type == 'A' ? pass * (end.value - other.value) : 0);
}

void Curve::addKnots(std::vector<Knot>& knots, double start, double stop, NumberBudget& budget) const {
  if (keys_.empty()) return;
  const double first = keys_.front().time, last = keys_.back().time;
  const auto addPass = [&](double pass, bool mirrored) {
    // A few bytes can ask for endless repeats, so those are charged in full for the sampling that follows.
    budget.spend(keys_.size() * (pass == 0 ? 4 : 256));
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      const Key &key = keys_[i], &before = keys_[i > 0 ? i - 1 : i];
      const bool atEnd = i == 0 || i + 1 == keys_.size();
      const bool jumps = ((key.flags | before.flags) & kStepKey) != 0 || (i > 0 && before.time == key.time);
      const double time = (mirrored ? first + last - key.time : key.time) + (pass * (last - first));
      knots.push_back({time - start, jumps || (atEnd && pass != 0)});
    }
  };
  addPass(0, false);
  for (const bool after : {false, true}) {
    const auto [type, repeats] = extensions_[after ? 1 : 0];
    if (type != 'R' && type != 'M' && type != 'A') continue;
    const double passes = std::min(std::ceil((after ? stop - last : first - start) / (last - first)), repeats);
    for (int pass = 1; pass <= passes; ++pass) addPass(after ? pass : -pass, type == 'M' && pass % 2 == 1);
  }
}

}  // namespace butai::model::fbx
