#include "particles/fountain.hpp"

#include <algorithm>
#include <cmath>

#include "butai/core/internal/scramble.hpp"
#include "particles/birth.hpp"
#include "particles/steering.hpp"

namespace butai::particles {
namespace {

/// Forgives the rounding in a sum of frame times.
constexpr double kClockSlack = 1e-6;

/// Each has its own random stream, so that one does not disturb another.
enum class Origin : std::uint8_t { Stream, Burst, Hand };

std::uint64_t firstIdentity(std::uint64_t seed, Origin origin, std::int64_t round = 0) {
  return scrambled(scrambled(seed + static_cast<std::uint64_t>(origin)) + static_cast<std::uint64_t>(round));
}

std::int64_t wholePart(double number) { return static_cast<std::int64_t>(std::floor(std::clamp(number, -1.0, 1e18))); }

/// A function that changes just one of a newborn's two times means both.
void runBirthHook(const Hooks& hooks, const ParticleSpans& born) {
  std::array<float, Block::kCapacity> given;
  std::ranges::copy(born.lifetime, given.begin());
  hooks.birth(born);
  for (std::size_t i = 0; i < born.count; ++i) {
    if (born.timeLeft[i] == given[i]) born.timeLeft[i] = born.lifetime[i];
    if (born.lifetime[i] == given[i]) born.lifetime[i] = born.timeLeft[i];
  }
}

}  // namespace

Fountain::Fountain(std::size_t index, std::uint64_t seed) : index_(index), seed_(scrambled(scrambled(seed) + index)) {}

void Fountain::setEmitter(const ParticleEmitter& emitter) {
  emitter_ = &emitter;
  const bool local = emitter.space == ParticleSpace::Local;
  if (std::exchange(isLocal_, local) != local) clear();  // Their places would mean something else.
}

Vec3 Fountain::gravityIn(const Interval& interval) const {
  return isLocal_ ? emitter_->gravity : emitter_->gravity * interval.down * scaleOf(interval.to);
}

void Fountain::advance(const Interval& interval, const Hooks& hooks) {
  const double elapsed = interval.end - interval.begin;
  store_.advance({gravityIn(interval), emitter_->drag}, elapsed, [&](Block& block) {
    if (!hooks.step || block.living == 0) return;
    block.compact();
    hooks.step(block.spans(index_), elapsed);
    block.shortestLife = 0;
    block.movesInZ = true;
    block.countLiving();
  });
}

template <class Describe>
void Fountain::addBirths(std::int64_t count, Vec3 gravity, const Hooks& hooks, Describe&& describe) {
  if (count <= 0) return;
  std::array<double, Block::kCapacity> ages;
  std::int64_t room = emitter_->limit - static_cast<std::int64_t>(store_.living());
  for (std::int64_t born = 0; born < count && room > 0;) {
    Block& block = store_.blockWithRoom();
    const std::size_t first = block.size;
    const std::size_t end = std::min(first + static_cast<std::size_t>(std::min(count - born, room)), Block::kCapacity);
    while (block.size < end) {
      const Birth birth = describe(born++);
      ages[block.size] = birth.age;
      addNewborn(block, *emitter_, birth.place, isLocal_ ? 1 : birth.down, birth.identity);
    }
    if (hooks.birth) runBirthHook(hooks, block.spans(index_, first));
    const Forces forces{gravity, emitter_->drag};
    for (std::size_t i = first; i < end; ++i) {
      const Motion motion(forces, ages[i]);
      block.isSteered ? steer(block, i, forces, motion) : block.advanceOne(i, motion);
    }
    room += static_cast<std::int64_t>(block.living);
    block.countLiving();
    room -= static_cast<std::int64_t>(block.living);
    if (block.living * 2 < block.size) block.compact();  // A long frame may bring many that are dead already.
  }
}

Fountain::Birth Fountain::birthAt(double time, const Interval& interval, std::uint64_t identity) const {
  Birth birth{identity, isLocal_ ? Affine3{} : interval.to, std::max(interval.end - time, 0.0), interval.down.y};
  if (isLocal_ || !(interval.end > interval.begin)) return birth;
  // A moving emitter leaves an even trail, not a clump for each frame.
  const auto back = static_cast<float>(birth.age / (interval.end - interval.begin));
  for (Vec3 Affine3::* part : {&Affine3::x, &Affine3::y, &Affine3::z, &Affine3::origin}) {
    birth.place.*part += (interval.from.*part - interval.to.*part) * back;
  }
  return birth;
}

void Fountain::emit(const Interval& interval, const Hooks& hooks) {
  // Those that would have died by the end are never made, unless the game's function may lengthen their lives.
  const double longest = std::max<double>({emitter_->lifetime.from, emitter_->lifetime.to, hooks.birth ? 10.0 : 0.0});
  const double since = std::max(interval.isFirst ? -1 : interval.begin, interval.end - longest - kClockSlack);
  emitBursts(interval, since, hooks);
  emitStream(interval, since, hooks);
}

void Fountain::emitBursts(const Interval& interval, double since, const Hooks& hooks) {
  if (emitter_->burst == 0) return;
  const double period = emitter_->repeatEvery.value_or(0);
  const auto startsBy = [&](double time) -> std::int64_t {
    const double running = time + kClockSlack - emitter_->delay;
    return running < 0 ? 0 : 1 + (period > 0 ? wholePart(running / period) : 0);
  };
  for (std::int64_t round = startsBy(since), end = startsBy(interval.end); round < end; ++round) {
    if (store_.living() >= static_cast<std::size_t>(emitter_->limit)) return;
    const Birth first = birthAt(emitter_->delay + (static_cast<double>(round) * period), interval,
                                firstIdentity(seed_, Origin::Burst, round));
    addBirths(emitter_->burst, gravityIn(interval), hooks, [&](std::int64_t i) {
      return Birth{first.identity + static_cast<std::uint64_t>(i), first.place, first.age, first.down};
    });
  }
}

double Fountain::streamLength() const {
  return std::min<double>(emitter_->duration.value_or(INFINITY), emitter_->repeatEvery.value_or(INFINITY));
}

std::int64_t Fountain::streamedBy(double time) const {
  const double running = time - emitter_->delay;
  if (!(running > 0)) return 0;
  double streaming = std::min(running, streamLength());
  if (const std::optional<Seconds> period = emitter_->repeatEvery) {
    const double rounds = std::floor(running / *period);
    streaming = (rounds * streamLength()) + std::min(running - (rounds * *period), streamLength());
  }
  return wholePart((streaming * emitter_->rate) + std::min(kClockSlack * emitter_->rate, 0.5));
}

void Fountain::emitStream(const Interval& interval, double since, const Hooks& hooks) {
  const std::int64_t before = streamedBy(since);
  const std::uint64_t identities = firstIdentity(seed_, Origin::Stream);
  const double length = streamLength();
  const double pause = emitter_->repeatEvery ? *emitter_->repeatEvery - length : 0;
  addBirths(streamedBy(interval.end) - before, gravityIn(interval), hooks, [&](std::int64_t i) {
    const std::int64_t number = before + i + 1;
    const double streaming = static_cast<double>(number) / emitter_->rate;
    const double pauses =
        pause > 0 && length > 0 ? std::max(std::ceil((streaming - kClockSlack) / length) - 1, 0.0) : 0;
    return birthAt(emitter_->delay + streaming + (pauses * pause), interval,
                   identities + static_cast<std::uint64_t>(number));
  });
}

void Fountain::burst(int count, Vec3 point, const Affine3& placement, Vec3 down, const Hooks& hooks) {
  Affine3 place = isLocal_ ? Affine3{} : placement;
  place.origin = place * point;
  const std::uint64_t identities = firstIdentity(seed_, Origin::Hand);
  addBirths(count, Vec3(0), hooks,
            [&](std::int64_t /*i*/) { return Birth{identities + handMade_++, place, 0, down.y}; });
}

void Fountain::shrink(bool willEmit) {
  if (willEmit && emitter_->repeatEvery) return;  // Each round needs as much as the last.
  const std::size_t used = store_.blocks().size();
  store_.keepSpares(willEmit || used > 0 ? used + 2 : 0);
}

bool Fountain::emitsAfter(double time) const {
  const bool streams = emitter_->rate > 0 && streamLength() > 0;
  if (emitter_->repeatEvery) return streams || emitter_->burst > 0;
  if (emitter_->burst > 0 && time + kClockSlack < emitter_->delay) return true;
  return streams && time + kClockSlack < emitter_->delay + streamLength();
}

}  // namespace butai::particles
