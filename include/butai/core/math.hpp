#pragma once

#include <cmath>
#include <type_traits>

#include <glm/fwd.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace butai {

/// GLM's types. Include its headers for the functions on them.
using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using IVec2 = glm::ivec2;
using Mat4 = glm::mat4;  ///< Only declared here: include <glm/mat4x4.hpp> to use it.
using Quat = glm::quat;  ///< Only declared here: include <glm/gtc/quaternion.hpp> to use it.

/// An axis-aligned rectangle from its corner with the smallest coordinates.
struct Rect {
  float x = 0, y = 0, width = 0, height = 0;

  /// The rectangle between two corners, the smaller first.
  [[nodiscard]] static constexpr Rect between(Vec2 low, Vec2 high) {
    return {low.x, low.y, high.x - low.x, high.y - low.y};
  }

  /// The corners with the smallest and the largest coordinates, and what lies between them.
  [[nodiscard]] constexpr Vec2 low() const { return {x, y}; }
  [[nodiscard]] constexpr Vec2 high() const { return {x + width, y + height}; }
  [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
  [[nodiscard]] constexpr Vec2 center() const { return {x + (width / 2), y + (height / 2)}; }
  [[nodiscard]] constexpr bool empty() const { return !(width > 0 && height > 0); }

  /// The low edges are inside and the high edges outside.
  [[nodiscard]] constexpr bool contains(Vec2 point) const {
    return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
  }

  /// Rectangles that only touch do not overlap.
  [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
  }

  /// The smallest rectangle around both. An empty rectangle adds nothing.
  [[nodiscard]] Rect united(const Rect& other) const;

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// A 2D affine transform: the point (p, q) goes to (a p + b q + x, c p + d q + y).
struct Affine {
  float a = 1, b = 0, c = 0, d = 1, x = 0, y = 0;

  /// Scales, then turns by `degrees` from the x axis toward the y axis, then moves.
  [[nodiscard]] static Affine from(Vec2 position, float degrees = 0, Vec2 scale = {1, 1});

  /// Where the origin goes.
  [[nodiscard]] constexpr Vec2 position() const { return {x, y}; }
  /// The direction of the x axis, in degrees.
  [[nodiscard]] float rotation() const;
  /// The lengths of the two axes.
  [[nodiscard]] Vec2 scale() const { return {std::hypot(a, c), std::hypot(b, d)}; }
  [[nodiscard]] constexpr float determinant() const { return (a * d) - (b * c); }
  /// The inverse. That of a transform that flattens the plane sends every point to the origin.
  [[nodiscard]] Affine inverse() const;

  /// Transforms a point.
  [[nodiscard]] constexpr Vec2 operator*(Vec2 p) const {
    return {(a * p.x) + (b * p.y) + x, (c * p.x) + (d * p.y) + y};
  }

  /// `inner` first, then this.
  [[nodiscard]] constexpr Affine operator*(const Affine& inner) const {
    const Vec2 origin = *this * inner.position();
    return {(a * inner.a) + (b * inner.c),
            (a * inner.b) + (b * inner.d),
            (c * inner.a) + (d * inner.c),
            (c * inner.b) + (d * inner.d),
            origin.x,
            origin.y};
  }

  /// The box around a transformed rectangle.
  [[nodiscard]] Rect operator*(const Rect& rect) const;

  friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

class Seconds;

namespace detail {
template <class T>
concept OtherNumber = (std::is_arithmetic_v<T> && !std::is_same_v<T, float>) || std::is_same_v<T, Seconds>;
}  // namespace detail

}  // namespace butai

// GLM scales a vector only by its own type of number. These allow `velocity * elapsed` and `screenSize() / 2`, and
// stand in its namespace so that they are found from any other.
namespace glm {

template <length_t N, qualifier Q, butai::detail::OtherNumber Number>
[[nodiscard]] constexpr vec<N, float, Q> operator*(const vec<N, float, Q>& vector, Number factor) {
  return vector * static_cast<float>(factor);
}

template <length_t N, qualifier Q, butai::detail::OtherNumber Number>
[[nodiscard]] constexpr vec<N, float, Q> operator*(Number factor, const vec<N, float, Q>& vector) {
  return vector * static_cast<float>(factor);
}

template <length_t N, qualifier Q, butai::detail::OtherNumber Number>
[[nodiscard]] constexpr vec<N, float, Q> operator/(const vec<N, float, Q>& vector, Number divisor) {
  return vector / static_cast<float>(divisor);
}

}  // namespace glm
