#include "gfx/gl/program.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"
#include "gfx/gl/api.hpp"

namespace butai::gfx {
namespace {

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
  std::string text = isDesktopGl() ? "#version 330 core\n"
                                   : "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                     "precision highp sampler2D;\nprecision highp sampler2DShadow;\n"
                                     "precision highp usampler2D;\n";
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

struct GlUniformType {
  GLenum name;
  UniformSlot::Type type;
  std::size_t rows = 1, columns = 1;
};

constexpr auto kUniformTypes = [] {
  using enum UniformSlot::Type;
  // clang-format off
  return std::to_array<GlUniformType>({
      {GL_FLOAT, Float, 1}, {GL_FLOAT_VEC2, Float, 2}, {GL_FLOAT_VEC3, Float, 3}, {GL_FLOAT_VEC4, Float, 4},
      {GL_INT, Int, 1}, {GL_INT_VEC2, Int, 2}, {GL_INT_VEC3, Int, 3}, {GL_INT_VEC4, Int, 4},
      {GL_UNSIGNED_INT, Unsigned, 1}, {GL_UNSIGNED_INT_VEC2, Unsigned, 2},
      {GL_UNSIGNED_INT_VEC3, Unsigned, 3}, {GL_UNSIGNED_INT_VEC4, Unsigned, 4},
      {GL_BOOL, Bool, 1}, {GL_BOOL_VEC2, Bool, 2}, {GL_BOOL_VEC3, Bool, 3}, {GL_BOOL_VEC4, Bool, 4},
      {GL_FLOAT_MAT2, Float, 2, 2}, {GL_FLOAT_MAT2x3, Float, 3, 2}, {GL_FLOAT_MAT2x4, Float, 4, 2},
      {GL_FLOAT_MAT3x2, Float, 2, 3}, {GL_FLOAT_MAT3, Float, 3, 3}, {GL_FLOAT_MAT3x4, Float, 4, 3},
      {GL_FLOAT_MAT4x2, Float, 2, 4}, {GL_FLOAT_MAT4x3, Float, 3, 4}, {GL_FLOAT_MAT4, Float, 4, 4},
      {GL_SAMPLER_2D, Sampler}});
  // clang-format on
}();

/// Those of the program in use. Its samplers get the units from `unit` on, while there are any.
std::vector<UniformSlot> uniformsOf(GLuint program, GLint unit) {
  std::vector<UniformSlot> slots;
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
    std::array<char, 256> spelling{};
    GLint elements = 0;
    GLenum glType = 0;
    glGetActiveUniform(program, index, GLsizei{spelling.size()}, nullptr, &elements, &glType, spelling.data());
    std::string name = spelling.data();
    const auto known = std::ranges::find(kUniformTypes, glType, &GlUniformType::name);
    if (name.starts_with("butai") || known == kUniformTypes.end()) continue;
    const bool isArray = name.ends_with("[0]");
    if (isArray) name.resize(name.size() - 3);
    for (std::size_t i = 0; i < static_cast<std::size_t>(elements); ++i) {
      UniformSlot slot{
          known->type, known->rows, known->columns, name, isArray ? fmt::format("{}[{}]", name, i) : "", i};
      slot.location = glGetUniformLocation(program, (isArray ? slot.elementName : name).c_str());
      if (slot.type == UniformSlot::Sampler) {
        if (unit == kTextureUnits) break;
        glUniform1i(slot.location, unit);
        slot.location = unit++;
      }
      slots.push_back(std::move(slot));
    }
  }
  return slots;
}

template <class T>
std::array<T, 16> converted(const UniformSlot::Numbers& numbers) {
  std::array<T, 16> result{};
  std::ranges::transform(numbers, result.begin(), [](double number) {
    return std::is_integral_v<T> ? static_cast<T>(std::llround(number)) : static_cast<T>(number);
  });
  return result;
}

}  // namespace

Result<Program> linkProgram(Resource resource, const ProgramSource& source, std::string_view file) {
  const GLuint id = resource.id();
  Result<> compiled = attachShader(id, GL_VERTEX_SHADER, source.vertex, file);
  if (compiled) compiled = attachShader(id, GL_FRAGMENT_SHADER, source.fragment, file);
  if (!compiled) return failure(compiled.error());
  glLinkProgram(id);
  GLint linked = GL_FALSE;
  glGetProgramiv(id, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 4096> log{};
    glGetProgramInfoLog(id, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return failure(shaderError(log.data(), file));
  }
  glUseProgram(id);
  GLint unit = kFirstVertexUnit;
  for (const char* sampler : source.vertexSamplers) glUniform1i(glGetUniformLocation(id, sampler), unit++);
  unit = 0;
  for (const char* sampler : source.samplers) glUniform1i(glGetUniformLocation(id, sampler), unit++);
  return Program{std::move(resource), glGetUniformLocation(id, "butaiConstants"), uniformsOf(id, unit)};
}

void sendUniform(const UniformSlot& slot, const UniformSlot::Numbers& numbers) {
  if (slot.columns > 1) {
    const std::array senders = {glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                                glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                                glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
    senders[((slot.columns - 2) * 3) + slot.rows - 2](slot.location, 1, GL_FALSE, converted<GLfloat>(numbers).data());
  } else if (slot.type == UniformSlot::Int) {
    const std::array senders = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    senders[slot.rows - 1](slot.location, 1, converted<GLint>(numbers).data());
  } else if (slot.type == UniformSlot::Unsigned) {
    const std::array senders = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
    senders[slot.rows - 1](slot.location, 1, converted<GLuint>(numbers).data());
  } else {
    const std::array senders = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    senders[slot.rows - 1](slot.location, 1, converted<GLfloat>(numbers).data());
  }
}

}  // namespace butai::gfx
