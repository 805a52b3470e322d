#include "particles/blocks.hpp"

#include <algorithm>
#include <cmath>

namespace butai::particles {
namespace {

// These loops are plain so that every compiler vectorises them. Memory bounds them, not the width of the vectors.

template <int Axes>
void moveAll(Block& block, const Motion motion) {
  auto& columns = block.columns;
  const auto elapsed = static_cast<float>(motion.elapsed);
  for (std::size_t i = 0, count = block.size; i < count; ++i) {
    for (int axis = 0; axis < Axes; ++axis) {
      float& velocity = columns[Block::Vx + axis][i];
      columns[Block::X + axis][i] += (velocity * motion.carry) + motion.fall[axis];
      velocity = (velocity * motion.keep) + motion.gain[axis];
    }
    columns[Block::TimeLeft][i] -= elapsed;
  }
}

}  // namespace

Motion::Motion(const Forces& forces, double seconds) : elapsed(seconds) {
  const auto [gravity, drag] = forces;
  const double slowing = drag * seconds;
  const bool slight = slowing < 1e-5;  // Where the exact forms would cancel to noise.
  const double carried = slight ? seconds * (1 - (slowing / 2)) : -std::expm1(-slowing) / drag;
  carry = static_cast<float>(carried);
  keep = static_cast<float>(1 - (drag * carried));
  fall = gravity * static_cast<float>(slight ? seconds * seconds / 2 : (seconds - carried) / drag);
  gain = gravity * carry;
}

void Block::advance(const Forces& forces, double seconds) {
  if (hasRadialMotion) {
    applyPending();
    const Motion whole(forces, seconds);
    for (std::size_t i = 0; i < size; ++i) advanceRadial(*this, i, forces, whole);
    return countLiving();
  }
  pending = Motion(forces, pending.elapsed + seconds);
  if (!(shortestLife - static_cast<float>(pending.elapsed) > kLifeSlack)) countLiving();
}

void Block::applyPending() {
  if (pending.elapsed == 0) return;
  movesInZ |= pending.gain.z != 0;
  shortestLife -= static_cast<float>(pending.elapsed);
  (movesInZ ? moveAll<3> : moveAll<2>)(*this, std::exchange(pending, {}));
}

void Block::advanceOne(std::size_t index, const Motion& motion) {
  const Vec3 position = motion.position(vector(X, index), vector(Vx, index));
  const Vec3 velocity = motion.velocity(vector(Vx, index));
  setVector(X, index, position);
  setVector(Vx, index, velocity);
  const float timeLeft = columns[TimeLeft][index] -= static_cast<float>(motion.elapsed);
  if (index == 0 || timeLeft < shortestLife) shortestLife = timeLeft;
  movesInZ |= velocity.z != 0;
}

void Block::countLiving() {
  const auto elapsed = static_cast<float>(pending.elapsed);
  std::uint32_t count = 0;
  for (const float timeLeft : std::span(columns[TimeLeft]).first(size))
    count += timeLeft - elapsed > kLifeSlack ? 1 : 0;
  living = count;
}

void Block::compact() {
  applyPending();
  if (living == size) return;
  std::array<std::uint16_t, kCapacity + 1> gaps{};
  std::size_t gapCount = 0;
  for (std::size_t i = 0; i < size; ++i) {
    gaps[gapCount] = static_cast<std::uint16_t>(i);
    gapCount += columns[TimeLeft][i] > kLifeSlack ? 0 : 1;
  }
  gaps[gapCount] = static_cast<std::uint16_t>(size);
  for (std::size_t i = 0; i < gapCount; ++i) {
    const std::size_t first = gaps[i] + std::size_t{1};
    const std::size_t end = gaps[i + 1];
    if (first == end) continue;
    const auto closeUp = [&](auto* column) { std::copy(column + first, column + end, column + first - (i + 1)); };
    for (auto& column : columns) closeUp(column.data());
    closeUp(colors.data());
    if (!extras.empty()) closeUp(extras.data());
  }
  living = size -= gapCount;
  if (!extras.empty()) extras.resize(size);
}

void Block::append(Block& other) {
  other.compact();
  for (std::size_t i = 0; i < Columns; ++i) std::copy_n(other.columns[i].data(), other.size, columns[i].data() + size);
  std::copy_n(other.colors.data(), other.size, colors.data() + size);
  if (!extras.empty() || !other.extras.empty()) {
    extras.resize(size);
    extras.insert(extras.end(), other.extras.begin(), other.extras.end());
    extras.resize(size + other.size);
  }
  hasRadialMotion |= other.hasRadialMotion;
  movesInZ |= other.movesInZ;
  shortestLife = std::min(shortestLife, other.shortestLife);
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

Block& BlockList::blockWithRoom() {
  if (!blocks_.empty() && blocks_.back()->size < Block::kCapacity) {
    blocks_.back()->applyPending();
    return *blocks_.back();
  }
  if (spare_.empty()) {
    spare_.reserve(blocks_.capacity() + 1);
    return *blocks_.emplace_back(std::make_unique_for_overwrite<Block>());
  }
  blocks_.push_back(std::move(spare_.back()));
  spare_.pop_back();
  blocks_.back()->pending = {};
  blocks_.back()->movesInZ = blocks_.back()->hasRadialMotion = false;
  blocks_.back()->extras.clear();
  return *blocks_.back();
}

void BlockList::clear() {
  for (const std::unique_ptr<Block>& block : blocks_) block->size = block->living = 0;
  dropEmptyBlocks();
}

void BlockList::keepSpares(std::size_t count) {
  if (spare_.size() > count) spare_.resize(count);
  if (!blocks_.empty() || !spare_.empty()) return;
  blocks_.shrink_to_fit();
  spare_.shrink_to_fit();
}

std::size_t BlockList::living() const {
  std::size_t count = 0;
  for (const std::unique_ptr<Block>& block : blocks_) count += block->living;
  return count;
}

void BlockList::compactIfSparse(std::size_t index) {
  Block& block = *blocks_[index];
  // Closing a gap moves every column, so the dead are carried along until they are many.
  if (block.living * 3 < block.size * 2) block.compact();
  if (index == 0) return;
  Block& before = *blocks_[index - 1];
  if (before.size == 0 || before.living + block.living > Block::kCapacity / 2) return;
  before.compact();
  before.append(block);
}

void BlockList::dropEmptyBlocks() {
  for (std::unique_ptr<Block>& block : blocks_) {
    if (block->size == 0) spare_.push_back(std::move(block));
  }
  std::erase(blocks_, nullptr);
}

}  // namespace butai::particles
