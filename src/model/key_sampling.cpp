#include "model/key_sampling.hpp"

#include <algorithm>
#include <cmath>

namespace butai::model {
namespace {

/// How far keys may stray from the motion: in radians, and as a share of all that any other value covers.
constexpr double kAngleTolerance = 1e-3, kRangeTolerance = 1e-4;
/// Knots this close were baked frame by frame, and nobody drew what lies between them. Following it less closely lets
/// a clip's channels keep the same times, which makes them much cheaper to play.
constexpr double kBakedFrame = 1.0 / 19, kBakedTolerance = 5e-3;
/// The two sides of a jump are looked at this many seconds from it.
constexpr double kInstant = 1e-7;
constexpr int kMostHalvings = 12;

class KeySampler {
 public:
  using Value = std::vector<double>;

  KeySampler(Channel& channel, const Motion& motion, NumberBudget& budget)
      : channel_(channel), motion_(motion), budget_(budget), isRotation_(channel.property == Property::Rotation) {}

  void sample(const std::vector<Knot>& knots) {
    struct Span {
      Value from, middle, to;
    };
    std::vector<Span> spans(knots.size() - 1);
    const Value first = valueAt(knots[0].time + (knots[0].jumps ? kInstant : 0));
    double range = 0;
    for (std::size_t i = 0; i < spans.size(); ++i) {
      const Knot &from = knots[i], &to = knots[i + 1];
      spans[i].from = i == 0 ? first : (from.jumps ? valueAt(from.time + kInstant) : spans[i - 1].to);
      spans[i].middle = valueAt((from.time + to.time) / 2);
      spans[i].to = valueAt(to.time - (to.jumps ? kInstant : 0));
      range = std::max({range, distance(first, spans[i].middle), distance(first, spans[i].to)});
    }
    const double rounding = 1e-6 * (isRotation_ ? 1 : distance(first, Value(first.size())) + 1e-3);
    tolerance_ = isRotation_ ? kAngleTolerance : std::max(range * kRangeTolerance, 10 * rounding);

    addKey(knots[0].time, first);
    for (std::size_t i = 0; i < spans.size(); ++i) {
      const Span& span = spans[i];
      const double from = knots[i].time, to = knots[i + 1].time;
      if (i > 0 && distance(spans[i - 1].to, span.from) > tolerance_) addKey(from, span.from);
      const bool baked = to - from <= kBakedFrame;
      // Baked angles that wrap, as from 179 to -179, seem to swing right round within the frame.
      const double stray = distance(span.middle, between(span.from, span.to, 0.5));
      const bool wraps = baked && stray > std::max(distance(span.from, span.to), isRotation_ ? 0.5 : range / 4);
      if (!wraps)
        refine(from, span.from, span.middle, to, span.to,
               baked ? kBakedTolerance / (isRotation_ ? kAngleTolerance : kRangeTolerance) : 1, 0);
      addKey(to, span.to);
    }
    if (knots.back().jumps) addKey(knots.back().time, valueAt(knots.back().time + kInstant));
    if (farthestKey_ <= rounding) {
      channel_.times.resize(1);
      channel_.values.resize(first.size());
    }
  }

 private:
  Value valueAt(double time) {
    Value value = motion_(time);
    budget_.spend(value.size() + 4);
    return value;
  }

  static double dot(const Value& a, const Value& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
    return sum;
  }

  /// For rotations, nearly the angle between them.
  [[nodiscard]] double distance(const Value& a, const Value& b) const {
    const double sign = isRotation_ && dot(a, b) < 0 ? -1 : 1;
    double squares = 0;
    for (std::size_t i = 0; i < a.size(); ++i) squares += (a[i] - (sign * b[i])) * (a[i] - (sign * b[i]));
    return std::sqrt(squares) * (isRotation_ ? 2 : 1);
  }

  /// What two linear keys give.
  [[nodiscard]] Value between(const Value& a, const Value& b, double share) const {
    if (isRotation_) {
      const glm::dquat turn = glm::slerp(glm::dquat(a[3], a[0], a[1], a[2]), glm::dquat(b[3], b[0], b[1], b[2]), share);
      return {turn.x, turn.y, turn.z, turn.w};
    }
    Value value = a;
    for (std::size_t i = 0; i < a.size(); ++i) value[i] += (b[i] - a[i]) * share;
    return value;
  }

  /// Adds the keys between two, by halving.
  void refine(double from, const Value& a, const Value& middle, double to, const Value& b, double slack, int halvings) {
    const auto at = [&](double share) { return valueAt(from + ((to - from) * share)); };
    const auto strays = [&](const Value& value, double share) {
      return distance(value, between(a, b, share)) > tolerance_ * slack;
    };
    // The uneven shares catch eases and whole turns, which can look straight at the middle.
    constexpr double kEarly = 0.2113, kLate = 0.8237;
    // Keys half a turn apart could be joined either way round.
    const bool wide = isRotation_ && std::abs(dot(a, b)) < 0.1;
    if (halvings == kMostHalvings) return;
    if (!wide && !strays(middle, 0.5) && !strays(at(kEarly), kEarly) && !strays(at(kLate), kLate)) return;
    const double time = (from + to) / 2;
    refine(from, a, at(0.25), time, middle, slack, halvings + 1);
    addKey(time, middle);
    refine(time, middle, at(0.75), to, b, slack, halvings + 1);
  }

  void addKey(double time, const Value& value) {
    if (channel_.times.empty()) start_ = value;
    // Written so that a number that is not finite counts as a move, and is left for validation to find.
    if (const double moved = distance(start_, value); !(moved <= farthestKey_) && !std::isnan(farthestKey_))
      farthestKey_ = moved;
    channel_.times.push_back(static_cast<float>(time));
    for (const double number : value) channel_.values.push_back(static_cast<float>(number));
  }

  Channel& channel_;
  const Motion& motion_;
  NumberBudget& budget_;
  bool isRotation_;
  double tolerance_ = 0;
  Value start_;
  double farthestKey_ = 0;  // Its distance from the first.
};

/// In order, each time once, from 0 to `duration`.
std::vector<Knot> knotsWithin(std::vector<Knot> knots, double duration) {
  std::erase_if(knots, [&](const Knot& knot) { return !(knot.time > -kInstant && knot.time < duration + kInstant); });
  knots.push_back({duration});
  std::ranges::sort(knots, {}, &Knot::time);
  std::vector<Knot> merged = {{0}};
  for (const Knot& knot : knots) {
    if (knot.time - merged.back().time > kInstant / 2) merged.push_back(knot);
    merged.back().jumps = merged.back().jumps || knot.jumps;
  }
  return merged;
}

}  // namespace

Channel sampledChannel(Index node, Property property, const Motion& motion, std::vector<Knot> knots, double duration,
                       NumberBudget& budget) {
  Channel channel{node, property};
  budget.spend(knots.size() * 4);
  KeySampler(channel, motion, budget).sample(knotsWithin(std::move(knots), duration));
  return channel;
}

}  // namespace butai::model
