#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "butai/core/math.hpp"
#include "tiled/element.hpp"

namespace butai::tiled {

/// A world's regular expression, which finds two numbers in a file's name. It is in Perl's syntax, as in Tiled.
class NamePattern {
 public:
  /// From the member "regexp". Both functions throw a Failure at `element`.
  explicit NamePattern(const Element& element);
  ~NamePattern();
  NamePattern(const NamePattern&) = delete;
  NamePattern& operator=(const NamePattern&) = delete;

  /// None if no part of the name matches.
  [[nodiscard]] std::optional<Vec2> numbersIn(std::string_view name) const;

 private:
  struct Compiled;

  Element element_;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace butai::tiled
