#pragma once

#include <concepts>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "butai/strings/phrase.hpp"

namespace butai::ui {

/// An argument that is text, or a Phrase, which follows the language.
struct Wording {
  /// Each converts implicitly.
  Wording(const char* text);
  Wording(std::string_view text);
  Wording(const std::string& text);
  Wording(Phrase given);

  Phrase phrase;
};

/// What a player chooses from: `{"Yes", "No"}`, or a container of strings or Phrases.
/// It takes no std::initializer_list, which g++ 12.2 rejects in a `co_await` statement.
struct Choices {
  /// Each converts implicitly.
  template <std::convertible_to<Wording>... Each>
  Choices(const Each&... each) {
    (append(each), ...);
  }
  template <class Range>
    requires requires(const Range& range) { Wording(*std::begin(range)); }
  Choices(const Range& range) {
    for (const auto& each : range) append(each);
  }
  ~Choices();
  void append(const Wording& choice);

  std::vector<Phrase> phrases;
};

}  // namespace butai::ui
