#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/option_values.hpp"

namespace butai {

struct Phrase;

/// What fills one placeholder: text, a whole number, or another phrase, which is translated too.
struct Placeholder {
  /// `placeholder` is the name between the braces.
  Placeholder(std::string_view placeholder, std::string_view value);
  Placeholder(std::string_view placeholder, Phrase value);
  template <std::integral T>
    requires(!std::same_as<T, bool> && !std::same_as<T, char>)
  Placeholder(std::string_view placeholder, T value) : Placeholder(placeholder, std::string_view()) {
    number = static_cast<std::int64_t>(value);
  }
  Placeholder(const Placeholder& other);
  Placeholder& operator=(const Placeholder& other);
  ~Placeholder();

  std::string name;
  std::string text;
  std::optional<std::int64_t> number;
  std::shared_ptr<const Phrase> phrase;
};

/// A line of the string tables, in no language yet: `{"found", {{"name", player}, {"count", 3}}}`.
struct Phrase {
  AwaitSafe<std::string> key = {};
  /// The one called "count", or else the first number, chooses the plural form.
  AwaitSafe<std::vector<Placeholder>> values = {};
  /// What is shown if no table has the key; with none, the key is. With no key it is shown just as it is.
  AwaitSafe<std::string> fallback = {};
};

/// Keeps a text following a phrase. `reset` ends that, as does dropping it.
using PhraseSubscription = std::shared_ptr<void>;

}  // namespace butai
