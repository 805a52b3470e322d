#include "particles/emitter_state.hpp"

#include <algorithm>
#include <cmath>

#include "butai/core/internal/scramble.hpp"
#include "particles/spawn.hpp"

namespace butai::particles {
namespace {

/// Forgives the rounding in a sum of frame times.
constexpr double kClockSlack = 1e-6;

/// Each has its own random stream, so that one does not disturb another.
enum class Origin : std::uint8_t { Stream, Burst, Manual };

std::uint64_t firstSeedOf(std::uint64_t seed, Origin origin, std::int64_t round = 0) {
  return scrambled(scrambled(seed + static_cast<std::uint64_t>(origin)) + static_cast<std::uint64_t>(round));
}

std::int64_t wholePart(double number) { return static_cast<std::int64_t>(std::floor(std::clamp(number, -1.0, 1e18))); }

/// A function that changes just one of a new particle's two times means both.
void callBirthHandler(const Callbacks& callbacks, const ParticleSpans& born) {
  std::array<float, Block::kCapacity> given;
  std::ranges::copy(born.lifetime, given.begin());
  callbacks.birth(born);
  for (std::size_t i = 0; i < born.count; ++i) {
    if (born.timeLeft[i] == given[i]) born.timeLeft[i] = born.lifetime[i];
    if (born.lifetime[i] == given[i]) born.lifetime[i] = born.timeLeft[i];
  }
}

}  // namespace

EmitterState::EmitterState(std::size_t index, std::uint64_t seed)
    : index_(index), seed_(scrambled(scrambled(seed) + index)) {}

void EmitterState::setEmitter(const ParticleEmitter& emitter) {
  emitter_ = &emitter;
  const bool local = emitter.space == ParticleSpace::Local;
  if (std::exchange(isLocal_, local) != local) clear();  // Their places would mean something else.
}

Vec3 EmitterState::gravityIn(const Interval& interval) const {
  return isLocal_ ? emitter_->gravity : emitter_->gravity * interval.down * scaleOf(interval.to);
}

void EmitterState::advance(const Interval& interval, const Callbacks& callbacks) {
  const double elapsed = interval.end - interval.begin;
  blockList_.advance({gravityIn(interval), emitter_->drag}, elapsed, [&](Block& block) {
    if (!callbacks.step || block.living == 0) return;
    block.compact();
    callbacks.step(block.spans(index_), elapsed);
    block.shortestLife = 0;
    block.movesInZ = true;
    block.countLiving();
  });
}

template <class Describe>
void EmitterState::spawn(std::int64_t count, Vec3 gravity, const Callbacks& callbacks, Describe&& describe) {
  if (count <= 0) return;
  std::array<double, Block::kCapacity> ages;
  std::int64_t room = emitter_->limit - static_cast<std::int64_t>(blockList_.living());
  for (std::int64_t born = 0; born < count && room > 0;) {
    Block& block = blockList_.blockWithRoom();
    const std::size_t first = block.size;
    const std::size_t end = std::min(first + static_cast<std::size_t>(std::min(count - born, room)), Block::kCapacity);
    while (block.size < end) {
      const Spawn made = describe(born++);
      ages[block.size] = made.age;
      spawnParticle(block, *emitter_, made.place, isLocal_ ? 1 : made.down, made.seed);
    }
    if (callbacks.birth) callBirthHandler(callbacks, block.spans(index_, first));
    const Forces forces{gravity, emitter_->drag};
    for (std::size_t i = first; i < end; ++i) {
      const Motion motion(forces, ages[i]);
      block.hasRadialMotion ? advanceRadial(block, i, forces, motion) : block.advanceOne(i, motion);
    }
    room += static_cast<std::int64_t>(block.living);
    block.countLiving();
    room -= static_cast<std::int64_t>(block.living);
    if (block.living * 2 < block.size) block.compact();  // A long frame may bring many that are dead already.
  }
}

EmitterState::Spawn EmitterState::spawnAt(double time, const Interval& interval, std::uint64_t seed) const {
  Spawn made{seed, isLocal_ ? Affine3{} : interval.to, std::max(interval.end - time, 0.0), interval.down.y};
  if (isLocal_ || !(interval.end > interval.begin)) return made;
  // A moving emitter leaves an even trail, not a clump for each frame.
  const auto back = static_cast<float>(made.age / (interval.end - interval.begin));
  for (Vec3 Affine3::* part : {&Affine3::x, &Affine3::y, &Affine3::z, &Affine3::origin}) {
    made.place.*part += (interval.from.*part - interval.to.*part) * back;
  }
  return made;
}

void EmitterState::emit(const Interval& interval, const Callbacks& callbacks) {
  // Those that would have died by the end are never made, unless the game's function may lengthen their lives.
  const double longest =
      std::max<double>({emitter_->lifetime.from, emitter_->lifetime.to, callbacks.birth ? 10.0 : 0.0});
  const double since = std::max(interval.isFirst ? -1 : interval.begin, interval.end - longest - kClockSlack);
  emitBursts(interval, since, callbacks);
  emitStream(interval, since, callbacks);
}

void EmitterState::emitBursts(const Interval& interval, double since, const Callbacks& callbacks) {
  if (emitter_->burst == 0) return;
  const double period = emitter_->repeatEvery.value_or(0);
  const auto startsBy = [&](double time) -> std::int64_t {
    const double running = time + kClockSlack - emitter_->delay;
    return running < 0 ? 0 : 1 + (period > 0 ? wholePart(running / period) : 0);
  };
  for (std::int64_t round = startsBy(since), end = startsBy(interval.end); round < end; ++round) {
    if (blockList_.living() >= static_cast<std::size_t>(emitter_->limit)) return;
    const Spawn first = spawnAt(emitter_->delay + (static_cast<double>(round) * period), interval,
                                firstSeedOf(seed_, Origin::Burst, round));
    spawn(emitter_->burst, gravityIn(interval), callbacks, [&](std::int64_t i) {
      return Spawn{first.seed + static_cast<std::uint64_t>(i), first.place, first.age, first.down};
    });
  }
}

double EmitterState::streamLength() const {
  return std::min<double>(emitter_->duration.value_or(INFINITY), emitter_->repeatEvery.value_or(INFINITY));
}

std::int64_t EmitterState::streamedBy(double time) const {
  const double running = time - emitter_->delay;
  if (!(running > 0)) return 0;
  double streaming = std::min(running, streamLength());
  if (const std::optional<Seconds> period = emitter_->repeatEvery) {
    const double rounds = std::floor(running / *period);
    streaming = (rounds * streamLength()) + std::min(running - (rounds * *period), streamLength());
  }
  return wholePart((streaming * emitter_->rate) + std::min(kClockSlack * emitter_->rate, 0.5));
}

void EmitterState::emitStream(const Interval& interval, double since, const Callbacks& callbacks) {
  const std::int64_t before = streamedBy(since);
  const std::uint64_t firstSeed = firstSeedOf(seed_, Origin::Stream);
  const double length = streamLength();
  const double pause = emitter_->repeatEvery ? *emitter_->repeatEvery - length : 0;
  spawn(streamedBy(interval.end) - before, gravityIn(interval), callbacks, [&](std::int64_t i) {
    const std::int64_t number = before + i + 1;
    const double streaming = static_cast<double>(number) / emitter_->rate;
    const double pauses =
        pause > 0 && length > 0 ? std::max(std::ceil((streaming - kClockSlack) / length) - 1, 0.0) : 0;
    return spawnAt(emitter_->delay + streaming + (pauses * pause), interval,
                   firstSeed + static_cast<std::uint64_t>(number));
  });
}

void EmitterState::burst(int count, Vec3 point, const Affine3& placement, Vec3 down, const Callbacks& callbacks) {
  Affine3 place = isLocal_ ? Affine3{} : placement;
  place.origin = place * point;
  const std::uint64_t firstSeed = firstSeedOf(seed_, Origin::Manual);
  spawn(count, Vec3(0), callbacks,
        [&](std::int64_t /*i*/) { return Spawn{firstSeed + manualCount_++, place, 0, down.y}; });
}

void EmitterState::shrink(bool willEmit) {
  if (willEmit && emitter_->repeatEvery) return;  // Each round needs as much as the last.
  const std::size_t used = blockList_.blocks().size();
  blockList_.keepSpares(willEmit || used > 0 ? used + 2 : 0);
}

bool EmitterState::emitsAfter(double time) const {
  const bool streams = emitter_->rate > 0 && streamLength() > 0;
  if (emitter_->repeatEvery) return streams || emitter_->burst > 0;
  if (emitter_->burst > 0 && time + kClockSlack < emitter_->delay) return true;
  return streams && time + kClockSlack < emitter_->delay + streamLength();
}

}  // namespace butai::particles
