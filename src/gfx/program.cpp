#include "gfx/program.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "butai/core/internal/text.hpp"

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

}  // namespace butai::gfx
