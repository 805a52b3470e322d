#include "gfx/program.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "core/text.hpp"

namespace butai::gfx {
namespace {

constexpr unsigned kTextureUnits = 16;

/// The first error in a driver's log. Drivers begin it with "0:12(5):", "0(12) :" or "ERROR: 0:12:".
Error shaderError(std::string_view log, std::string_view file) {
  const std::size_t first = lowerAscii(log).find("error");
  if (first != std::string_view::npos) log.remove_prefix(log.rfind('\n', first) + 1);
  log = trimmed(log.substr(0, log.find('\n')));
  if (log.starts_with("ERROR: ")) log.remove_prefix(7);
  Error error{.code = ErrorCode::Malformed, .file = std::string(file.empty() ? "shader" : file)};
  if (log.starts_with("0:") || log.starts_with("0(")) {
    const std::size_t end = std::min(log.find_first_not_of("0123456789", 2), log.size());
    error.place = "line " + std::string(log.substr(2, end - 2));
    log = trimmed(log.substr(log.find(':', end) + 1));
  }
  if (log.starts_with("error: ")) log.remove_prefix(7);
  error.cause = log.empty() ? "the shader does not compile" : log;
  return error;
}

Result<> attachShader(GLuint program, GLenum stage, std::string_view source, std::string_view file) {
  std::string text = epoxy_is_desktop_gl() ? "#version 330 core\n"
                                           : "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                             "precision highp sampler2D;\nprecision highp sampler2DShadow;\n";
  text += source;
  const char* characters = text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &characters, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::array<char, 4096> log{};
  glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lasts as long as the program.
  if (compiled == GL_FALSE) return failure(shaderError(log.data(), file));
  return {};
}

Vec4 numbersOf(const Uniforms::Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return Vec4(static_cast<float>(*number));
  if (const auto* pair = std::get_if<Vec2>(&value)) return {*pair, 0, 0};
  if (const auto* triple = std::get_if<Vec3>(&value)) return {*triple, 0};
  if (const auto* four = std::get_if<Vec4>(&value)) return *four;
  if (const auto* color = std::get_if<Color>(&value)) return {color->r, color->g, color->b, color->a};
  return Vec4(0);
}

}  // namespace

Result<GlObject> linkProgram(Device& device, std::string_view vertexSource, std::string_view fragmentSource,
                             std::string_view file) {
  GlObject program = device.create(GlKind::Program);
  const Result<> compiled = attachShader(program.id(), GL_VERTEX_SHADER, vertexSource, file).and_then([&] {
    return attachShader(program.id(), GL_FRAGMENT_SHADER, fragmentSource, file);
  });
  if (!compiled) return failure(compiled.error());
  glLinkProgram(program.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked != GL_FALSE) return program;
  std::array<char, 4096> log{};
  glGetProgramInfoLog(program.id(), static_cast<GLsizei>(log.size()), nullptr, log.data());
  return failure(shaderError(log.data(), file));
}

void applyUniforms(Device& device, GLuint program, const Uniforms* uniforms, unsigned firstUnit) {
  const std::span<const Uniforms::Entry> entries =
      uniforms != nullptr ? uniforms->entries() : std::span<const Uniforms::Entry>();
  const Uniforms::Value zero = 0.0;
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  for (GLint index = 0; index < count; ++index) {
    std::array<char, 256> spelling{};
    GLint elements = 0;
    GLenum type = 0;
    glGetActiveUniform(program, static_cast<GLuint>(index), static_cast<GLsizei>(spelling.size()), nullptr, &elements,
                       &type, spelling.data());
    const std::string_view name = spelling.data();
    if (name.starts_with("butai") || name == "time") continue;
    const auto entry = std::ranges::find(entries, name, &Uniforms::Entry::name);
    const Uniforms::Value& value = entry != entries.end() ? entry->value : zero;
    const GLint place = glGetUniformLocation(program, spelling.data());
    const Vec4 numbers = numbersOf(value);
    if (type == GL_FLOAT || type == GL_BOOL) glUniform1f(place, numbers.x);
    if (type == GL_FLOAT_VEC2) glUniform2f(place, numbers.x, numbers.y);
    if (type == GL_FLOAT_VEC3) glUniform3f(place, numbers.x, numbers.y, numbers.z);
    if (type == GL_FLOAT_VEC4) glUniform4f(place, numbers.x, numbers.y, numbers.z, numbers.w);
    if (type == GL_INT) glUniform1i(place, static_cast<GLint>(std::lround(numbers.x)));
    if (type == GL_SAMPLER_2D && firstUnit < kTextureUnits) {
      const auto* texture = std::get_if<Texture>(&value);
      device.bindTexture(firstUnit, texture != nullptr ? *texture : Texture());
      glUniform1i(place, static_cast<GLint>(firstUnit++));
    }
  }
}

}  // namespace butai::gfx
