#pragma once

#include <concepts>
#include <initializer_list>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "butai/gfx/texture.hpp"

namespace butai {
namespace detail {

template <class T>
concept GlmValue = requires(const T& value) {
  T::length();
  value[0];
};
template <class T>
concept UniformElement =
    std::convertible_to<T, double> || GlmValue<T> || std::same_as<T, Color> || std::same_as<T, Affine>;
template <class T>
concept UniformArray =
    requires(const T& array) { requires UniformElement<std::remove_cvref_t<decltype(*std::begin(array))>>; };

}  // namespace detail

/// Values for a shader's uniforms, by name. A uniform that is given no value is zero.
class Uniforms {
 public:
  /// Those of a matrix, column by column, or of an array, element by element.
  using Numbers = std::vector<double>;
  /// A number suits `float`, `int` and `bool`; a Color is a `vec4` with straight alpha; a Texture is a `sampler2D`.
  using Value = std::variant<double, Vec2, Vec3, Vec4, Color, Texture, Numbers>;
  struct Entry {
    std::string name;
    Value value;
  };

  /// Adds or replaces a value. The name may be that of an element or a member, as in "lights[2].color".
  void set(std::string_view name, Value value);
  void set(std::string_view name, double value);
  /// Any other of GLM's vectors and matrices, an Affine as a `mat3`, or a container of values as an array.
  template <class T>
    requires(detail::UniformArray<T> || std::same_as<T, Affine> ||
             (detail::GlmValue<T> && !std::same_as<T, Vec2> && !std::same_as<T, Vec3> && !std::same_as<T, Vec4>))
  void set(std::string_view name, const T& value) {
    append(emptyNumbersFor(name), value);
  }
  template <detail::UniformElement T>
  void set(std::string_view name, std::initializer_list<T> array) {
    if constexpr (std::constructible_from<Value, T>) {
      if (array.size() == 1) return set(name, Value(*array.begin()));
    }
    append(emptyNumbersFor(name), array);
  }
  void set(std::string_view name, std::span<const Texture> textures);

  /// In the order in which they were first set.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  Value& valueFor(std::string_view name);
  Numbers& emptyNumbersFor(std::string_view name);

  template <class T>
  static void append(Numbers& numbers, const T& value) {
    if constexpr (std::convertible_to<T, double>) {
      numbers.push_back(static_cast<double>(value));
    } else if constexpr (std::same_as<T, Color>) {
      numbers.insert(numbers.end(), {value.r, value.g, value.b, value.a});
    } else if constexpr (std::same_as<T, Affine>) {
      numbers.insert(numbers.end(), {value.a, value.c, 0, value.b, value.d, 0, value.x, value.y, 1});
    } else if constexpr (detail::GlmValue<T>) {
      for (int i = 0; i < T::length(); ++i) append(numbers, value[i]);
    } else {
      for (const auto& element : value) append(numbers, element);
    }
  }

  std::vector<Entry> entries_;
};

}  // namespace butai
