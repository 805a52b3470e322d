#pragma once

#include <set>
#include <string>
#include <string_view>

/// How names and texts are spelled in C++. Games' code depends on the identifiers, so their rules never change.
namespace butai::codegen {

/// A text as it stands between the quotes of a string literal. It is as safe in a comment, and holds no marker.
[[nodiscard]] std::string escaped(std::string_view text);

/// "title_screen" gives "TitleScreen".
[[nodiscard]] std::string classNameFrom(std::string_view fileStem);

/// Whether a name can be a class's just as it is.
[[nodiscard]] bool isClassName(std::string_view name);

using Words = std::set<std::string, std::less<>>;

/// Gives each name in one C++ scope an identifier of its own.
class Scope {
 public:
  explicit Scope(Words reserved = {}) : reserved_(std::move(reserved)) {}

  /// The name with what C++ refuses taken out, and '_' added to a keyword, a likely macro or a reserved word. If that
  /// is taken, `number` is added instead, and counted up if need be.
  [[nodiscard]] std::string claim(std::string_view name, int number = 2);

  /// Whether `claim` has no characters to take out.
  [[nodiscard]] static bool isClean(std::string_view name);

 private:
  Words reserved_;
  Words taken_;
};

}  // namespace butai::codegen
