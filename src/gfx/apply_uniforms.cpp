#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "gfx/program.hpp"

namespace butai::gfx {
namespace {

constexpr unsigned kTextureUnits = 16;

struct UniformType {
  enum class Number : std::uint8_t { Float, Int, Unsigned, Bool };

  GLenum type;
  Number number;
  std::size_t rows;
  std::size_t columns = 1;
};

constexpr auto kUniformTypes = [] {
  using enum UniformType::Number;
  // clang-format off
  return std::to_array<UniformType>({
      {GL_FLOAT, Float, 1}, {GL_FLOAT_VEC2, Float, 2}, {GL_FLOAT_VEC3, Float, 3}, {GL_FLOAT_VEC4, Float, 4},
      {GL_INT, Int, 1}, {GL_INT_VEC2, Int, 2}, {GL_INT_VEC3, Int, 3}, {GL_INT_VEC4, Int, 4},
      {GL_UNSIGNED_INT, Unsigned, 1}, {GL_UNSIGNED_INT_VEC2, Unsigned, 2},
      {GL_UNSIGNED_INT_VEC3, Unsigned, 3}, {GL_UNSIGNED_INT_VEC4, Unsigned, 4},
      {GL_BOOL, Bool, 1}, {GL_BOOL_VEC2, Bool, 2}, {GL_BOOL_VEC3, Bool, 3}, {GL_BOOL_VEC4, Bool, 4},
      {GL_FLOAT_MAT2, Float, 2, 2}, {GL_FLOAT_MAT2x3, Float, 3, 2}, {GL_FLOAT_MAT2x4, Float, 4, 2},
      {GL_FLOAT_MAT3x2, Float, 2, 3}, {GL_FLOAT_MAT3, Float, 3, 3}, {GL_FLOAT_MAT3x4, Float, 4, 3},
      {GL_FLOAT_MAT4x2, Float, 2, 4}, {GL_FLOAT_MAT4x3, Float, 3, 4}, {GL_FLOAT_MAT4, Float, 4, 4}});
  // clang-format on
}();

/// One vector or matrix, column by column.
using UniformNumbers = std::array<double, 16>;

/// The numbers that a value has for one element of an array; zeros where it has none.
UniformNumbers numbersOf(const Uniforms::Value& value, const UniformType& type, std::size_t element) {
  const std::size_t size = type.rows * type.columns;
  UniformNumbers numbers{};
  if (const auto* all = std::get_if<Uniforms::Numbers>(&value)) {
    for (std::size_t i = 0; i < size && (element * size) + i < all->size(); ++i)
      numbers[i] = (*all)[(element * size) + i];
    return numbers;
  }
  if (element > 0) return numbers;
  if (const auto* number = std::get_if<double>(&value)) {
    // As GLSL makes a vector or a matrix from one number.
    for (std::size_t i = 0; i < size; ++i)
      numbers[i] = type.columns == 1 || i % type.rows == i / type.rows ? *number : 0;
  }
  if (const auto* pair = std::get_if<Vec2>(&value)) numbers = {pair->x, pair->y};
  if (const auto* triple = std::get_if<Vec3>(&value)) numbers = {triple->x, triple->y, triple->z};
  if (const auto* four = std::get_if<Vec4>(&value)) numbers = {four->x, four->y, four->z, four->w};
  if (const auto* color = std::get_if<Color>(&value)) numbers = {color->r, color->g, color->b, color->a};
  return numbers;
}

template <class T>
std::array<T, 16> converted(const UniformNumbers& numbers) {
  std::array<T, 16> result{};
  std::ranges::transform(numbers, result.begin(), [](double number) {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(std::llround(number));
    } else {
      return static_cast<T>(number);
    }
  });
  return result;
}

void sendUniform(GLint place, const UniformType& type, const UniformNumbers& numbers) {
  if (type.columns > 1) {
    const std::array senders = {glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                                glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                                glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
    senders[((type.columns - 2) * 3) + type.rows - 2](place, 1, GL_FALSE, converted<GLfloat>(numbers).data());
  } else if (type.number == UniformType::Number::Int) {
    const std::array senders = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    senders[type.rows - 1](place, 1, converted<GLint>(numbers).data());
  } else if (type.number == UniformType::Number::Unsigned) {
    const std::array senders = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
    senders[type.rows - 1](place, 1, converted<GLuint>(numbers).data());
  } else {
    const std::array senders = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    senders[type.rows - 1](place, 1, converted<GLfloat>(numbers).data());
  }
}

const Uniforms::Value* uniformNamed(const Uniforms* uniforms, std::string_view name) {
  if (uniforms == nullptr) return nullptr;
  const auto entry = std::ranges::find(uniforms->entries(), name, &Uniforms::Entry::name);
  return entry != uniforms->entries().end() ? &entry->value : nullptr;
}

}  // namespace

void applyUniforms(Device& device, GLuint program, const Uniforms* uniforms, unsigned firstUnit) {
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  for (GLint index = 0; index < count; ++index) {
    std::array<char, 256> spelling{};
    GLint elements = 0;
    GLenum glType = 0;
    glGetActiveUniform(program, static_cast<GLuint>(index), static_cast<GLsizei>(spelling.size()), nullptr, &elements,
                       &glType, spelling.data());
    std::string_view name = spelling.data();
    if (name.starts_with("butai") || name == "time") continue;
    const bool isArray = name.ends_with("[0]");
    if (isArray) name.remove_suffix(3);
    const Uniforms::Value* whole = uniformNamed(uniforms, name);
    const auto type = std::ranges::find(kUniformTypes, glType, &UniformType::type);

    for (std::size_t element = 0; element < static_cast<std::size_t>(elements); ++element) {
      std::array<char, 272> own{};
      if (isArray) fmt::format_to_n(own.data(), own.size() - 1, "{}[{}]", name, element);
      const GLint place = glGetUniformLocation(program, isArray ? own.data() : spelling.data());
      const Uniforms::Value* single = isArray ? uniformNamed(uniforms, own.data()) : nullptr;
      const Uniforms::Value* value = single != nullptr ? single : whole;
      if (type != kUniformTypes.end()) {
        sendUniform(place, *type,
                    value != nullptr ? numbersOf(*value, *type, single != nullptr ? 0 : element) : UniformNumbers{});
      } else if (glType == GL_SAMPLER_2D && firstUnit < kTextureUnits) {
        const auto* texture = std::get_if<Texture>(value);
        device.bindTexture(firstUnit, texture != nullptr ? *texture : Texture());
        glUniform1i(place, static_cast<GLint>(firstUnit++));
      }
    }
  }
}

}  // namespace butai::gfx
