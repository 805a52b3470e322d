#include "gfx/pipeline.hpp"

#include <bit>
#include <string>

#include <fmt/format.h>

#include "gfx/program.hpp"

namespace butai::gfx {
namespace {

constexpr std::string_view kFlatVertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 dark;
uniform mat4 butaiClipFromWorld;
out vec2 butaiUv;
out vec4 tint;
out vec3 butaiDark;
out vec3 worldPosition;
flat out int butaiFlags;
void main() {
  gl_Position = butaiClipFromWorld * vec4(position, 1.0);
  worldPosition = position;
  butaiUv = uv;
  tint = vec4(color.rgb * color.a, color.a);
  butaiDark = dark.rgb * color.a;
  butaiFlags = int(dark.a * 255.0 + 0.5);
}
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
std::string fragmentSource(std::size_t textures, std::string_view effect) {
  std::string texel;
  std::string texelSize;
  for (std::size_t slot = 0; slot < textures; ++slot) {
    const std::string test = slot + 1 < textures ? fmt::format("if ((butaiFlags & 15) == {}) ", slot) : "";
    texel += fmt::format("{}return texture(butaiTextures[{}], uv);\n", test, slot);
    texelSize += fmt::format("{}return 1.0 / vec2(textureSize(butaiTextures[{}], 0));\n", test, slot);
  }
  return fmt::format(
      "{}uniform sampler2D butaiTextures[{}];\nvec4 texel(vec2 uv) {{\n{}}}\nvec2 texelSize() {{\n{}}}\n#line 1\n{}\n",
      kFlatFragment, textures, texel, texelSize, effect);
}

const void* bufferOffset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): OpenGL's way of passing one.
}

}  // namespace

void IndexRanges::add(IndexRange range) {
  if (empty() || range.first != end_) {
    offsets_.push_back(bufferOffset(range.first * sizeof(std::uint32_t)));
    counts_.push_back(0);
  }
  counts_.back() += static_cast<GLsizei>(range.count);
  end_ = range.first + range.count;
}

void IndexRanges::clear() {
  offsets_.clear();
  counts_.clear();
}

Pipeline::Pipeline(Device& device) : device_(&device), plain_("vec4 effect(vec2 uv) { return tinted(texel(uv)); }") {}

void Pipeline::describePositions(GLuint buffer, int dimensions, std::size_t stride) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, dimensions, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride), nullptr);
}

void Pipeline::describeSurfaces(GLuint buffer, std::size_t offset, std::size_t stride) {
  const auto step = static_cast<GLsizei>(stride);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  for (GLuint attribute = 1; attribute <= 3; ++attribute) glEnableVertexAttribArray(attribute);
  glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, step, bufferOffset(offset + offsetof(Surface, uv)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, step, bufferOffset(offset + offsetof(Surface, color)));
  glVertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, step, bufferOffset(offset + offsetof(Surface, dark)));
}

const FlatProgram* Pipeline::programFor(const Shader& shader, std::size_t textures) {
  ShaderData& data = Device::dataOf(shader);
  if (data.error) return nullptr;
  // A software rasteriser pays for every branch, so a batch gets the smallest program that serves it.
  const std::size_t slots = std::bit_ceil(textures);
  FlatProgram& program = data.programs[static_cast<std::size_t>(std::countr_zero(slots))];
  if (device_->owns(program.object)) return &program;

  Result<GlObject> linked = linkProgram(*device_, kFlatVertex, fragmentSource(slots, data.source), data.file);
  if (!linked) {
    data.error = std::move(linked.error());
    return nullptr;
  }
  const GLuint id = linked->id();
  program = {std::move(*linked), glGetUniformLocation(id, "butaiClipFromWorld"), glGetUniformLocation(id, "time")};
  constexpr std::array<GLint, TextureSlots::kCapacity> kUnits = {0, 1, 2, 3, 4, 5, 6, 7};
  glUseProgram(id);
  glUniform1iv(glGetUniformLocation(id, "butaiTextures"), static_cast<GLsizei>(slots), kUnits.data());
  return &program;
}

Result<> Pipeline::compile(const Shader& shader) {
  if (!shader || !device_->hasGl() || programFor(shader, 1) != nullptr) return {};
  return failure(*Device::dataOf(shader).error);
}

bool Pipeline::prepare(const TextureSlots& slots, const DrawSettings& state) {
  const std::span<const Texture> textures = slots.textures();
  // Units to spare get white, or they might still hold the target's own texture.
  for (unsigned unit = 0; unit < std::bit_ceil(textures.size()); ++unit) {
    device_->bindTexture(unit, unit < textures.size() ? textures[unit] : Texture());
  }
  if (!device_->draws() || !device_->target()) return false;

  const FlatProgram* custom = state.shader ? programFor(state.shader, textures.size()) : nullptr;
  const FlatProgram* program = custom != nullptr ? custom : programFor(plain_, textures.size());
  if (program == nullptr) return false;
  glUseProgram(program->object.id());
  const Mat4 clipFromWorld = Device::clipFromWorld(state.viewProjection);
  glUniformMatrix4fv(program->clipFromWorld, 1, GL_FALSE, &clipFromWorld[0].x);
  if (custom != nullptr) {
    glUniform1f(program->time, device_->time);
    applyUniforms(*device_, program->object.id(), state.uniforms, TextureSlots::kCapacity);
  }

  device_->applyClip(state.clip);
  glDisable(GL_CULL_FACE);
  (state.depthTest ? glEnable : glDisable)(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  return true;
}

void Pipeline::draw(GLuint vertexArray, const IndexRanges& ranges, const TextureSlots& slots,
                    const DrawSettings& state) {
  const std::size_t count = ranges.counts_.size();
  device_->stats.drawCalls += hasMultiDraw_ ? 1 : count;
  if (!prepare(slots, state)) return;
  glBindVertexArray(vertexArray);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (hasMultiDraw_) {
    glMultiDrawElements(GL_TRIANGLES, ranges.counts_.data(), GL_UNSIGNED_INT, ranges.offsets_.data(),
                        static_cast<GLsizei>(count));
  } else {
    for (std::size_t i = 0; i < count; ++i)
      glDrawElements(GL_TRIANGLES, ranges.counts_[i], GL_UNSIGNED_INT, ranges.offsets_[i]);
  }
  glBindVertexArray(0);
}

void Pipeline::draw(GLuint vertexArray, const IndexRange& range, const TextureSlots& slots, Blend blend,
                    const DrawSettings& state) {
  // Multiplying leaves nothing where the target is clear, so a second pass puts the source's own colour there.
  const bool fillsClearParts = blend == Blend::Multiply && !device_->targetIsOpaque();
  device_->stats.drawCalls += fillsClearParts ? 2 : 1;
  if (!prepare(slots, state)) return;
  glBindVertexArray(vertexArray);
  const auto pass = [&](GLenum source, GLenum destination, GLenum sourceAlpha, GLenum destinationAlpha) {
    glBlendFuncSeparate(source, destination, sourceAlpha, destinationAlpha);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(range.count), GL_UNSIGNED_INT,
                   bufferOffset(range.first * sizeof(std::uint32_t)));
  };
  if (blend == Blend::Multiply) {
    pass(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (fillsClearParts) pass(GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ONE_MINUS_DST_ALPHA, GL_ONE);
  } else if (state.replaceAtOpacity && blend == Blend::Normal) {
    glBlendColor(0, 0, 0, *state.replaceAtOpacity);
    pass(GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  } else {
    pass(GL_ONE, blend == Blend::Screen ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
         GL_ONE_MINUS_SRC_ALPHA);
  }
  glBindVertexArray(0);
}

}  // namespace butai::gfx
