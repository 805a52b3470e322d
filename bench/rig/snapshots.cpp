// Times saving and restoring a puppet, beside its update.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "butai/json/internal/writer.hpp"
#include "instruments.hpp"
#include "measure.hpp"

namespace butai::bench {
namespace {

/// The microseconds of a call, in the best of some rounds. Each call has the next number.
template <class Call>
double bestTimeOf(const Call& call) {
  constexpr int kRounds = 30;
  constexpr std::size_t kCalls = 200;
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < kRounds; ++round) {
    const double start = threadMicroseconds();
    for (std::size_t i = 0; i < kCalls; ++i) call(i);
    best = std::min(best, threadMicroseconds() - start);
  }
  return std::round(best / kCalls * 1000) / 1000;
}

void writeCosts(json::Writer& out, Puppet& puppet) {
  constexpr double kStep = 1.0 / 60;
  std::array<PuppetSnapshot, 8> ring;
  for (PuppetSnapshot& saved : ring) {
    puppet.update(kStep);
    puppet.snapshot(saved);
  }
  const auto restore = [&](std::size_t i) { puppet.restore(ring[i % ring.size()]); };
  const std::uint64_t before = allocationCount();
  const double restoring = bestTimeOf(restore),
               saving = bestTimeOf([&](std::size_t i) { puppet.snapshot(ring[i % ring.size()]); });
  const std::uint64_t allocations = allocationCount() - before;
  out.member("save_us", saving).member("restore_us", restoring).member("allocations", allocations);
  out.member("restore_and_update_us", bestTimeOf([&](std::size_t i) {
               restore(i);
               puppet.update(kStep);
             }));
  out.member("update_us", bestTimeOf([&](std::size_t /*i*/) { puppet.update(kStep); }));
}

}  // namespace

std::string measureSnapshots(const RigFiles& files) {
  Puppet puppet(loadRig(files));
  if (!files.skin.empty()) puppet.setSkin(files.skin);
  puppet.play(0, files.animation, {.loop = true});
  json::Writer out;
  writeCosts(out.beginObject().member("snapshots", files.name).key("one_animation").beginObject(), puppet);
  // Longer than the measuring, so that all of it is in mid-fade.
  constexpr double kFade = 1000;
  puppet.setDefaultMix(kFade);
  puppet.play(0, 0, {.loop = true});
  puppet.play(1, files.animation, {.loop = true, .alpha = 0.5F});
  writeCosts(out.endObject().key("crossfade_and_second_track").beginObject(), puppet);
  return out.endObject().endObject().text();
}

}  // namespace butai::bench
