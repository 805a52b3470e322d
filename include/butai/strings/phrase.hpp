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
  template <std::floating_point T>
  Placeholder(std::string_view /*placeholder*/, T /*value*/) {
    static_assert(!std::floating_point<T>, "A placeholder takes a whole number: round a fraction, or give it as text");
  }
  Placeholder();
  Placeholder(const Placeholder& other);
  Placeholder& operator=(const Placeholder& other);
  ~Placeholder();

  std::string name;
  std::string text;
  std::optional<std::int64_t> number;
  std::shared_ptr<const Phrase> phrase;

  template <class Fields>
  void storeFields(Fields& field);
};

/// A line of the string tables, in no language yet: `{"found", {{"name", player}, {"count", 3}}}`.
struct Phrase {
  AwaitSafe<std::string> key = {};
  /// The one called "count", or else the first number, chooses the plural form.
  AwaitSafe<std::vector<Placeholder>> values = {};
  /// What is shown if no table has the key; with none, the key is. With no key it is shown just as it is.
  AwaitSafe<std::string> fallback = {};

  /// So that a Store can hold it, to be shown in whatever language is set later.
  template <class Fields>
  void storeFields(Fields& field) {
    field("key", static_cast<std::string&>(key));
    field("values", static_cast<std::vector<Placeholder>&>(values));
    field("fallback", static_cast<std::string&>(fallback));
  }
};

template <class Fields>
void Placeholder::storeFields(Fields& field) {
  std::optional<Phrase> inner;
  if (phrase) inner = *phrase;
  field("name", name);
  field("text", text);
  field("number", number);
  field("phrase", inner);
  if (field.loading()) phrase = inner ? std::make_shared<const Phrase>(*inner) : nullptr;
}

/// Keeps a text following a phrase. `reset` ends that, as does dropping it.
using PhraseSubscription = std::shared_ptr<void>;

}  // namespace butai
