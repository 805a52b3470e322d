#include "scene/particles/look.hpp"

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace butai::particles {
namespace {

float mixed(float a, float b, float t) { return a + ((b - a) * t); }

Color mixed(const Color& a, const Color& b, float t) {
  return {mixed(a.r, b.r, t), mixed(a.g, b.g, t), mixed(a.b, b.b, t), mixed(a.a, b.a, t)};
}

template <class T>
T curveAt(const std::vector<LifeKey<T>>& keys, float at, T neutral) {
  if (keys.empty()) return neutral;
  const auto after = std::ranges::upper_bound(keys, at, {}, &LifeKey<T>::at);
  if (after == keys.begin()) return after->value;
  const LifeKey<T>& before = after[-1];
  if (after == keys.end()) return before.value;
  return mixed(before.value, after->value, (at - before.at) / (after->at - before.at));
}

Rgba8 multiplied(Rgba8 a, Rgba8 b) {
  if (a == Rgba8{255, 255, 255, 255}) return b;
  const auto channel = [](unsigned p, unsigned q) { return static_cast<std::uint8_t>(((p * q) + 127) / 255); };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

}  // namespace

Look::Look(const ParticleEmitter& emitter) : emitter_(&emitter) {
  float turn = 0;
  float step = 0;
  for (Sample& sample : samples_) {
    sample = {curveAt(emitter.colorOverLife, step / kSteps, {}).bytes(),
              curveAt(emitter.sizeOverLife, step / kSteps, 1.0F), turn};
    turn += curveAt(emitter.spinOverLife, (step + 0.5F) / kSteps, 1.0F) / kSteps;
    ++step;
  }
}

std::span<const gfx::Quad> Look::quadsOf(const Block& block, const Facing& facing, IVec2 picture,
                                         std::span<gfx::Quad, Block::kCapacity> room) const {
  const IVec2 grid = emitter_->grid;
  const int frames = grid.x * grid.y;
  const Vec2 cell = 1.0F / Vec2(grid);
  const float aspect = (static_cast<float>(picture.y) * cell.y) / (static_cast<float>(picture.x) * cell.x);
  const auto stretch = static_cast<float>(emitter_->stretch);
  const bool aligns = emitter_->alignToMotion || stretch > 0;
  const auto [right, down] = facing;
  const float perUnit = 1 / glm::dot(right, right);
  const auto& columns = block.columns;

  std::size_t count = 0;
  for (std::size_t i = 0; i < block.size; ++i) {
    const float timeLeft = columns[Block::TimeLeft][i];
    if (!(timeLeft > kLastMoment)) continue;
    const float lifetime = columns[Block::Lifetime][i];
    const float life = timeLeft < lifetime ? 1 - (timeLeft / lifetime) : 0;
    const int step = static_cast<int>(life * kSteps);
    const float between = (life * kSteps) - static_cast<float>(step);
    const Sample* sample = &samples_[static_cast<std::size_t>(step)];

    float width = columns[Block::Size][i] * mixed(sample[0].size, sample[1].size, between);
    const float height = width * aspect;
    const float angle = glm::radians(columns[Block::Rotation][i] + (columns[Block::Spin][i] * lifetime *
                                                                    mixed(sample[0].turn, sample[1].turn, between)));
    Vec2 axis = angle == 0 ? Vec2(1, 0) : Vec2(std::cos(angle), std::sin(angle));
    if (aligns) {
      const Vec3 velocity = block.vector(Block::Vx, i);
      const Vec2 seen = Vec2(glm::dot(velocity, right), glm::dot(velocity, down)) * perUnit;
      const float speed = glm::length(seen);
      if (speed > 0) axis = Vec2((axis.x * seen.x) - (axis.y * seen.y), (axis.x * seen.y) + (axis.y * seen.x)) / speed;
      width += speed * stretch;
    }

    gfx::Quad& quad = room[count++];
    quad.across = (right * axis.x + down * axis.y) * width;
    quad.down = (down * axis.x - right * axis.y) * height;
    quad.corner = block.vector(Block::X, i) - (quad.across + quad.down) * 0.5F;
    quad.color = multiplied(block.colors[i], sample->color);
    quad.uv = {0, 0, cell.x, cell.y};
    if (frames > 1) {
      const int frame = std::min(static_cast<int>(life * static_cast<float>(frames)), frames - 1);
      const Vec2 corner = Vec2(IVec2(frame % grid.x, frame / grid.x)) * cell;
      quad.uv = {corner.x, corner.y, cell.x, cell.y};
    }
  }
  return room.first(count);
}

Texture softDot() {
  constexpr int kSide = 64;
  Image image = Image::filled({kSide, kSide});
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const Vec2 offset = (Vec2(x, y) + 0.5F) * (2.0F / kSide) - 1.0F;
      const float inside = std::max(1 - glm::dot(offset, offset), 0.0F);
      image.at(x, y) = Color{}.withAlpha(inside * inside).bytes();
    }
  }
  return Texture(std::move(image), {.sampling = {.mipmaps = Filter::Linear}});
}

}  // namespace butai::particles
