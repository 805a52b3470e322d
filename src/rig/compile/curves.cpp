#include "rig/compile/curves.hpp"

#include <algorithm>
#include <cmath>

namespace butai::rig {
namespace {

struct CurvePoint {
  double time = 0, value = 0;
};

void appendLine(std::vector<Piece>& pieces, float start, CurvePoint from, CurvePoint to) {
  const double slope = (to.value - from.value) / (to.time - from.time);
  pieces.push_back({start, from.value + (slope * (start - from.time)), slope});
}

void appendBezier(std::vector<Piece>& pieces, CurvePoint from, CurvePoint out, CurvePoint in, CurvePoint to) {
  constexpr int kPieces = 10;
  CurvePoint previous = from;
  // The curve may run backward in time. The piece that counts is the first to get past a moment.
  auto reached = static_cast<float>(from.time);
  for (int i = 1; i <= kPieces && reached < to.time; ++i) {
    const double t = static_cast<double>(i) / kPieces;
    const double u = 1 - t;
    const auto blend = [&](double CurvePoint::* axis) {
      return (u * u * ((u * (from.*axis)) + (3 * t * (out.*axis)))) +
             (t * t * ((3 * u * (in.*axis)) + (t * (to.*axis))));
    };
    const auto time = static_cast<float>(std::clamp<double>(blend(&CurvePoint::time), -kLongestTime, kLongestTime));
    const CurvePoint point = {time, blend(&CurvePoint::value)};
    if (time > reached) {
      appendLine(pieces, reached, previous, point);
      reached = time;
    }
    previous = point;
  }
}

/// The whole turns that the short way leaves out. Spine subtracts the keys as floats, and that decides a half turn.
double spareTurns(double from, double to, const Rules& rules) {
  const auto rounded = static_cast<float>(to) - static_cast<float>(from);
  const double turns = (std::isfinite(rounded) ? rounded : to - from) / 360;
  return rules.halfTurnKeysKeepDirection && turns > 0 ? std::ceil(turns - 0.5) : std::floor(turns + 0.5);
}

}  // namespace

void appendCurve(std::vector<Piece>& pieces, const Animation& animation, const Timeline& timeline,
                 std::uint32_t channel, const Rules& rules) {
  const std::span<const Key> keys = animation.keysOf(timeline);
  const bool progress = timeline.type == Keyed::Deform;
  const auto valueOf = [&](std::size_t key) -> double {
    return progress ? 0 : animation.values[timeline.firstValue + (key * valuesPerKey(timeline.type)) + channel];
  };
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
    if (keys[i].time == keys[i + 1].time) continue;
    const CurvePoint from = {keys[i].time, valueOf(i)};
    CurvePoint to = {keys[i + 1].time, progress ? 1 : valueOf(i + 1)};
    if (timeline.type == Keyed::Rotate && rules.rotationKeysTakeShortWay) {
      to.value -= 360 * spareTurns(from.value, to.value, rules);
    }
    if (keys[i].curve == kStepped) {
      pieces.push_back({keys[i].time, from.value, 0});
    } else if (keys[i].curve == kLinear) {
      appendLine(pieces, keys[i].time, from, to);
    } else if (const float* handles = &animation.handles[keys[i].curve]; rules.curveHandlesAreRelative) {
      const auto within = [&](float x, float y) {
        return CurvePoint{from.time + (x * (to.time - from.time)), from.value + (y * (to.value - from.value))};
      };
      appendBezier(pieces, from, within(handles[0], handles[1]), within(handles[2], handles[3]), to);
    } else {
      handles += 4 * channel;
      const CurvePoint out = {handles[0], handles[1]}, in = {handles[2], handles[3]};
      if (from.value == to.value && out.value == to.value && in.value == to.value) {
        pieces.push_back({keys[i].time, from.value, 0});
      } else {
        appendBezier(pieces, from, out, in, to);
      }
    }
  }
  pieces.push_back({keys.back().time, valueOf(keys.size() - 1), 0});
}

void dropTurns(std::span<Piece> angles, double centre) {
  for (Piece& piece : angles.first(angles.size() - 1)) {
    if (std::abs(piece.value - centre) > 180) piece.value -= 360 * std::round((piece.value - centre) / 360);
  }
}

bool gainsTurns(std::span<const Piece> angles, double centre) {
  double reached = angles.back().value;
  for (std::size_t i = 0; i < angles.size(); ++i) {
    const Piece& piece = angles[i];
    if (std::abs(piece.value - reached) >= 180) return true;
    reached = piece.value + (i + 1 < angles.size() ? piece.slope * (angles[i + 1].start - piece.start) : 0);
    if (std::abs(piece.value - centre) > 180 || std::abs(reached - centre) > 180) return true;
  }
  return false;
}

void appendKeyNumbers(std::vector<Piece>& pieces, const Animation& animation, const Timeline& timeline) {
  const std::span<const Key> keys = animation.keysOf(timeline);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i + 1 == keys.size() || keys[i].time < keys[i + 1].time)
      pieces.push_back({keys[i].time, static_cast<double>(i), 0});
  }
}

}  // namespace butai::rig
