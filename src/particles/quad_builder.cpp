#include "particles/quad_builder.hpp"

#include <algorithm>
#include <bit>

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
  if (std::bit_cast<std::uint32_t>(a) == UINT32_MAX) return b;
  const auto channel = [](unsigned p, unsigned q) { return static_cast<std::uint8_t>(((p * q) + 127) / 255); };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

/// The cosine and the sine, to about 1e-6. Unlike the library's, it has no branch, so a loop of them is vectorised.
Vec2 heading(float degrees) {
  constexpr float kRounder = 0x1.8p23F;  // Adding it leaves no room for a fraction.
  const float turns = ((degrees * (1.0F / 360)) + kRounder) - kRounder;
  const float half = glm::radians(degrees - (turns * 360)) / 2;
  const float square = half * half;
  float sine = 1;
  float cosine = 1;
  for (const float n : {10.0F, 8.0F, 6.0F, 4.0F, 2.0F}) {
    sine = 1 - (sine * square * (1 / (n * (n + 1))));
    cosine = 1 - (cosine * square * (1 / (n * (n - 1))));
  }
  sine *= half;
  return {(cosine * cosine) - (sine * sine), 2 * sine * cosine};
}

}  // namespace

QuadBuilder::QuadBuilder(const ParticleEmitter& emitter) : emitter_(&emitter) {
  float turn = 0;
  float step = 0;
  for (Sample& sample : samples_) {
    sample = {curveAt(emitter.colorOverLife, step / kSteps, {}).bytes(),
              curveAt(emitter.sizeOverLife, step / kSteps, 1.0F), turn};
    turn += curveAt(emitter.spinOverLife, (step + 0.5F) / kSteps, 1.0F) / kSteps;
    ++step;
  }
}

/// What the age makes of each of a block's particles. Only the first `Block::size` of each are set.
struct QuadBuilder::Appearance {
  std::array<float, Block::kCapacity> life, width, cosine, sine;
  std::array<Rgba8, Block::kCapacity> color;
};

// Several short loops run about twice as fast as one long one, in which each step waits for the last.
void QuadBuilder::appearanceOf(const Block& block, Appearance& out) const {
  const auto& columns = block.columns;
  const std::size_t count = block.size;
  const auto elapsed = static_cast<float>(block.pending.elapsed);
  for (std::size_t i = 0; i < count; ++i) {
    out.life[i] = 1 - ((columns[Block::TimeLeft][i] - elapsed) / columns[Block::Lifetime][i]);
  }
  for (std::size_t i = 0; i < count; ++i) out.life[i] = std::min(1.0F, std::max(0.0F, out.life[i]));
  std::array<float, Block::kCapacity> angles;
  for (std::size_t i = 0; i < count; ++i) {
    const int step = static_cast<int>(out.life[i] * kSteps);
    const float between = (out.life[i] * kSteps) - static_cast<float>(step);
    const Sample* sample = &samples_[static_cast<std::size_t>(step)];
    out.width[i] = columns[Block::Size][i] * mixed(sample[0].size, sample[1].size, between);
    out.color[i] = multiplied(block.colors[i], sample->color);
    angles[i] = mixed(sample[0].turn, sample[1].turn, between);
  }
  for (std::size_t i = 0; i < block.extras.size(); ++i) {
    const ParticleExtras& extras = block.extras[i];
    const float life = out.life[i];
    const int step = static_cast<int>(life * kSteps);
    const Sample* sample = &samples_[static_cast<std::size_t>(step)];
    if (extras.endSize) {
      out.width[i] = mixed(columns[Block::Size][i], *extras.endSize, life) *
                     mixed(sample[0].size, sample[1].size, (life * kSteps) - static_cast<float>(step));
    }
    if (extras.endColor) {
      out.color[i] =
          multiplied(mixed(Color::from(block.colors[i]), Color::from(*extras.endColor), life).bytes(), sample->color);
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 axis =
        heading(columns[Block::Rotation][i] + (columns[Block::Spin][i] * columns[Block::Lifetime][i] * angles[i]));
    out.cosine[i] = axis.x;
    out.sine[i] = axis.y;
  }
}

std::span<const gfx::Quad> QuadBuilder::quadsOf(const Block& block, const Facing& facing, IVec2 picture,
                                                std::span<gfx::Quad, Block::kCapacity> room) const {
  const IVec2 grid = emitter_->grid;
  const int frames = grid.x * grid.y;
  const Vec2 cell = 1.0F / Vec2(grid);
  const float aspect =
      emitter_->aspect.value_or((static_cast<float>(picture.y) * cell.y) / (static_cast<float>(picture.x) * cell.x));
  const auto stretch = static_cast<float>(emitter_->stretch);
  const bool aligns = emitter_->alignToMotion || stretch > 0;
  const auto [right, down] = facing;
  const float perUnit = 1 / glm::dot(right, right);
  const Motion pending = block.pending;
  const auto elapsed = static_cast<float>(pending.elapsed);
  Appearance appearance;
  appearanceOf(block, appearance);

  std::size_t count = 0;
  for (std::size_t i = 0; i < block.size; ++i) {
    if (!(block.columns[Block::TimeLeft][i] - elapsed > kLifeSlack)) continue;
    float width = appearance.width[i];
    const float height = width * aspect;
    Vec2 axis(appearance.cosine[i], appearance.sine[i]);
    if (aligns) {
      const Vec3 velocity = pending.velocity(block.vector(Block::Vx, i));
      const Vec2 seen = Vec2(glm::dot(velocity, right), glm::dot(velocity, down)) * perUnit;
      const float speed = glm::length(seen);
      if (speed > 0) axis = Vec2((axis.x * seen.x) - (axis.y * seen.y), (axis.x * seen.y) + (axis.y * seen.x)) / speed;
      width += speed * stretch;
    }

    gfx::Quad& quad = room[count++];
    quad.across = (right * axis.x + down * axis.y) * width;
    quad.down = (down * axis.x - right * axis.y) * height;
    quad.corner =
        pending.position(block.vector(Block::X, i), block.vector(Block::Vx, i)) - (quad.across + quad.down) * 0.5F;
    quad.color = appearance.color[i];
    quad.uv = {0, 0, cell.x, cell.y};
    if (frames > 1) {
      const int frame = std::min(static_cast<int>(appearance.life[i] * static_cast<float>(frames)), frames - 1);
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
