#include "gfx/pipeline.hpp"

#include <bit>
#include <string>

#include <fmt/format.h>

#include "gfx/skinning_shader.hpp"

namespace butai::gfx {
namespace {

/// A variant's features are its number of textures, and this.
constexpr unsigned kSkinningFeature = 16;

/// The constants are the matrix to clip space, and the address of the first chunk.
constexpr std::string_view kVertexHead = R"(
uniform vec4 butaiConstants[5];
out vec2 butaiUv;
out vec4 tint;
out vec3 butaiDark;
out vec3 worldPosition;
flat out int butaiFlags;
void emit(vec3 position, vec2 uv, vec4 color, vec3 dark, int flags) {
  gl_Position = mat4(butaiConstants[0], butaiConstants[1], butaiConstants[2], butaiConstants[3]) * vec4(position, 1.0);
  worldPosition = position;
  butaiUv = uv;
  tint = vec4(color.rgb * color.a, color.a);
  butaiDark = dark * color.a;
  butaiFlags = flags;
}
)";

constexpr std::string_view kFlatVertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 dark;
void main() { emit(position, uv, color, dark.rgb, int(dark.a * 255.0 + 0.5)); }
)";

constexpr std::string_view kFlatFragment = R"(
in vec2 butaiUv;
in vec4 tint;
in vec3 butaiDark;
in vec3 worldPosition;
flat in int butaiFlags;
uniform float time;
out vec4 butaiColor;
vec4 tinted(vec4 color) { return color * tint + vec4((color.a - color.rgb) * butaiDark, 0.0); }
vec4 effect(vec2 uv);
void main() {
  butaiColor = effect(butaiUv);
  if (butaiFlags >= 16) butaiColor.a = 0.0;
}
)";

/// GLSL 3.30 and ES 3.00 index samplers only with constants, so the choice is spelled out. The slot is the same over
/// a whole triangle, which keeps derivatives valid inside the branches.
ProgramSource flatSource(std::string_view effect, unsigned features) {
  static constexpr std::array<const char*, TextureSlots::kCapacity> kSamplers = {
      "butaiTextures[0]", "butaiTextures[1]", "butaiTextures[2]", "butaiTextures[3]",
      "butaiTextures[4]", "butaiTextures[5]", "butaiTextures[6]", "butaiTextures[7]"};
  static constexpr std::array<const char*, 2> kSkinningSamplers = {"butaiFrame", "butaiMeshes"};
  const unsigned textures = features % kSkinningFeature;
  std::string texel;
  std::string texelSize;
  for (std::size_t slot = 0; slot < textures; ++slot) {
    const std::string test = slot + 1 < textures ? fmt::format("if ((butaiFlags & 15) == {}) ", slot) : "";
    texel += fmt::format("{}return texture(butaiTextures[{}], uv);\n", test, slot);
    texelSize += fmt::format("{}return 1.0 / vec2(textureSize(butaiTextures[{}], 0));\n", test, slot);
  }
  std::string fragment = fmt::format(
      "{}uniform sampler2D butaiTextures[{}];\nvec4 texel(vec2 uv) {{\n{}}}\nvec2 texelSize() {{\n{}}}\n#line 1\n{}\n",
      kFlatFragment, textures, texel, texelSize, effect);
  std::string vertex(kVertexHead);
  if (features < kSkinningFeature) return {vertex.append(kFlatVertex), std::move(fragment), kSamplers};
  return {vertex.append(kSkinningVertex), std::move(fragment), kSamplers, kSkinningSamplers};
}

}  // namespace

unsigned TextureSlots::add(const Texture& texture) {
  if (size_ == kCapacity) return kFull;
  textures_[size_] = texture;
  return size_++;
}

Resource Pipeline::makeVertexArray(const VertexAttribute& position, const Resource& styles, std::size_t offset,
                                   std::size_t stride, const Resource& indices) const {
  const auto attributes = std::to_array<VertexAttribute>({
      position,
      {&styles, VertexAttribute::Float, 2, offset + offsetof(VertexStyle, uv), stride},
      {&styles, VertexAttribute::Unorm8, 4, offset + offsetof(VertexStyle, color), stride},
      {&styles, VertexAttribute::Unorm8, 4, offset + offsetof(VertexStyle, dark), stride},
  });
  return context_->device->makeVertexArray(attributes, indices);
}

Result<> Pipeline::compile(const Shader& shader) const { return context_->compile({&shader, 1, flatSource}); }

bool Pipeline::canSkin() const {
  return context_->compile({&plainSkinned_, kSkinningFeature + 1, flatSource}).has_value();
}

void Pipeline::draw(const Resource& vertexArray, std::span<const Range> ranges, const TextureSlots& slots, Blend blend,
                    std::optional<float> replaceAtOpacity) {
  submit(vertexArray, ranges, std::nullopt, slots, blend, replaceAtOpacity);
}

void Pipeline::drawChunks(const ChunkSource& source, Range chunks, const TextureSlots& slots, Blend blend) {
  constexpr Sampling kUnfiltered = {.minify = Filter::Nearest, .magnify = Filter::Nearest};
  context_->device->bindTexture(kFirstVertexUnit, source.frame, kUnfiltered, false);
  context_->device->bindTexture(kFirstVertexUnit + 1, source.meshes, kUnfiltered, false);
  submit(source.vertexArray, std::array{Range{0, source.indices}}, chunks, slots, blend,
         context_->settings.replaceAtOpacity);
}

void Pipeline::submit(const Resource& vertexArray, std::span<const Range> ranges, std::optional<Range> chunks,
                      const TextureSlots& slots, Blend blend, std::optional<float> replaceAtOpacity) {
  Device& device = *context_->device;
  // Multiplying leaves nothing where the target is clear, so a second pass puts the source's own colour there.
  const bool fillsClearParts = !mayOverlap(blend);
  context_->stats.drawCalls += (device.hasMultiDraw() ? 1 : ranges.size()) * (fillsClearParts ? 2 : 1);

  // Units to spare get white, or they might still hold the target's own texture.
  const std::span<const Texture> textures = slots.textures();
  const unsigned units = std::bit_ceil(static_cast<unsigned>(textures.size()));
  for (unsigned unit = 0; unit < units; ++unit) {
    context_->bindTexture(unit, unit < textures.size() ? textures[unit] : Texture());
  }
  const DrawSettings& settings = context_->settings;
  const Mat4 toClip = DrawContext::clipFromWorld(settings.viewProjection);
  const Range instances = chunks.value_or(Range{0, 1});
  const std::array constants = {toClip[0], toClip[1], toClip[2], toClip[3], Vec4(static_cast<float>(instances.first))};
  const unsigned features = units + (chunks ? kSkinningFeature : 0);
  if (!context_->useProgram({&settings.shader, features, flatSource}, constants, settings.uniforms) &&
      !context_->useProgram({chunks ? &plainSkinned_ : &plain_, features, flatSource}, constants, nullptr)) {
    return;
  }

  RenderState state{
      .clip = settings.clip, .blend = blend, .opacity = replaceAtOpacity.value_or(1), .testsDepth = settings.depthTest};
  if (replaceAtOpacity && blend == Blend::Normal) state.blendOverride = RenderState::BlendOverride::Replace;
  device.draw(state, vertexArray, ranges, instances.count);
  state.blendOverride = RenderState::BlendOverride::Behind;
  if (fillsClearParts) device.draw(state, vertexArray, ranges, instances.count);
}

}  // namespace butai::gfx
