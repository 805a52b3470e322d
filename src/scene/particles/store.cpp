#include "scene/particles/store.hpp"

#include <algorithm>
#include <cmath>

namespace butai::particles {
namespace {

// These loops are plain so that every compiler vectorises them. Memory bounds them, not the width of the vectors.

void moveAxis(float* __restrict positions, float* __restrict velocities, std::size_t count, const Motion& motion,
              int axis) {
  const float carry = motion.carry;
  const float keep = motion.keep;
  const float fall = motion.fall[axis];
  const float gain = motion.gain[axis];
  for (std::size_t i = 0; i < count; ++i) {
    positions[i] += (velocities[i] * carry) + fall;
    velocities[i] = (velocities[i] * keep) + gain;
  }
}

std::uint32_t ageAll(float* timesLeft, std::size_t count, float elapsed) {
  std::uint32_t living = 0;
  for (std::size_t i = 0; i < count; ++i) {
    timesLeft[i] -= elapsed;
    living += timesLeft[i] > kLastMoment ? 1 : 0;
  }
  return living;
}

}  // namespace

Motion::Motion(Vec3 gravity, float drag, double seconds) : elapsed(static_cast<float>(seconds)) {
  const double slowing = drag * seconds;
  const bool slight = slowing < 1e-5;  // Where the exact forms would cancel to noise.
  const double carried = slight ? seconds * (1 - (slowing / 2)) : -std::expm1(-slowing) / drag;
  carry = static_cast<float>(carried);
  keep = static_cast<float>(1 - (drag * carried));
  fall = gravity * static_cast<float>(slight ? seconds * seconds / 2 : (seconds - carried) / drag);
  gain = gravity * carry;
}

void Block::advance(const Motion& motion) {
  movesInZ |= motion.gain.z != 0;
  for (int axis = 0; axis < (movesInZ ? 3 : 2); ++axis) {
    moveAxis(columns[X + axis].data(), columns[Vx + axis].data(), size, motion, axis);
  }
  living = ageAll(columns[TimeLeft].data(), size, motion.elapsed);
}

void Block::advanceOne(std::size_t index, const Motion& motion) {
  for (int axis = 0; axis < 3; ++axis) moveAxis(&columns[X + axis][index], &columns[Vx + axis][index], 1, motion, axis);
  columns[TimeLeft][index] -= motion.elapsed;
  movesInZ |= columns[Vz][index] != 0;
}

void Block::countLiving() { living = ageAll(columns[TimeLeft].data(), size, 0); }

void Block::compact() {
  if (living == size) return;
  std::array<std::uint16_t, kCapacity> survivors{};
  living = 0;
  for (std::size_t i = 0; i < size; ++i) {
    survivors[living] = static_cast<std::uint16_t>(i);
    living += columns[TimeLeft][i] > kLastMoment ? 1 : 0;
  }
  size = living;
  const auto gather = [&](auto& column) {
    for (std::size_t i = 0; i < size; ++i) column[i] = column[survivors[i]];
  };
  for (auto& column : columns) gather(column);
  gather(colors);
}

void Block::absorb(Block& other) {
  other.compact();
  for (std::size_t i = 0; i < Columns; ++i) std::copy_n(other.columns[i].data(), other.size, columns[i].data() + size);
  std::copy_n(other.colors.data(), other.size, colors.data() + size);
  movesInZ |= other.movesInZ;
  living = size += other.size;
  other.living = other.size = 0;
}

ParticleSpans Block::spans(std::size_t emitter, std::size_t first) {
  const std::size_t count = size - first;
  const auto of = [&](Column column) { return std::span(columns[column]).subspan(first, count); };
  return {.emitter = emitter,
          .count = count,
          .x = of(X),
          .y = of(Y),
          .z = of(Z),
          .velocityX = of(Vx),
          .velocityY = of(Vy),
          .velocityZ = of(Vz),
          .timeLeft = of(TimeLeft),
          .lifetime = of(Lifetime),
          .size = of(Size),
          .rotation = of(Rotation),
          .spin = of(Spin),
          .custom = of(Custom),
          .color = std::span(colors).subspan(first, count)};
}

Block& Store::blockWithRoom() {
  if (!blocks_.empty() && blocks_.back()->size < Block::kCapacity) return *blocks_.back();
  if (spare_.empty()) {
    spare_.reserve(blocks_.capacity() + 1);
    return *blocks_.emplace_back(std::make_unique_for_overwrite<Block>());
  }
  blocks_.push_back(std::move(spare_.back()));
  spare_.pop_back();
  blocks_.back()->movesInZ = false;
  return *blocks_.back();
}

void Store::clear() {
  for (const std::unique_ptr<Block>& block : blocks_) block->size = block->living = 0;
  dropEmptyBlocks();
}

std::size_t Store::living() const {
  std::size_t count = 0;
  for (const std::unique_ptr<Block>& block : blocks_) count += block->living;
  return count;
}

void Store::tidy(std::size_t index) {
  Block& block = *blocks_[index];
  // Closing a gap moves every column, so the dead are carried along until they are many.
  if (block.living * 3 < block.size * 2) block.compact();
  if (index == 0) return;
  Block& before = *blocks_[index - 1];
  if (before.size == 0 || before.living + block.living > Block::kCapacity / 2) return;
  before.compact();
  before.absorb(block);
}

void Store::dropEmptyBlocks() {
  for (std::unique_ptr<Block>& block : blocks_) {
    if (block->size == 0) spare_.push_back(std::move(block));
  }
  std::erase(blocks_, nullptr);
}

}  // namespace butai::particles
