#pragma once

#include <string>

#include <glm/mat4x4.hpp>

#include "butai/core/math.hpp"
#include "butai/json/internal/reader.hpp"

namespace butai::model {

/// A count, an offset or an index.
inline std::uint32_t naturalOf(json::Value value) {
  if (value.integer() < 0) value.fail("expected a number that is not negative");
  return static_cast<std::uint32_t>(value.integer());
}

/// An array of as many numbers as the vector has, or the fallback if it is absent.
template <class Vector>
Vector vectorOf(json::Value array, Vector fallback) {
  if (!array) return fallback;
  const auto numbers = array.elements();
  if (numbers.size() != static_cast<std::size_t>(Vector::length()))
    array.fail("expected " + std::to_string(Vector::length()) + " numbers");
  for (int i = 0; i < Vector::length(); ++i) fallback[i] = numbers[static_cast<std::size_t>(i)].number();
  return fallback;
}

/// Sixteen numbers, column by column, or the identity if they are absent.
inline Mat4 matrixOf(json::Value array) {
  Mat4 matrix(1);
  if (!array) return matrix;
  const auto numbers = array.elements();
  if (numbers.size() != 16) array.fail("expected 16 numbers");
  for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers[static_cast<std::size_t>(i)].number();
  return matrix;
}

}  // namespace butai::model
