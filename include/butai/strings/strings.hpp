#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "butai/assets/assets.hpp"
#include "butai/strings/phrase.hpp"
#include "butai/strings/string_table.hpp"

namespace butai {

/// Loads any file that `StringTable::load` reads.
template <>
struct AssetLoader<StringTable> {
  static Result<StringTable> load(Loading& loading);
};

/// A game's string tables, and the language that it is shown in. Languages are BCP 47 tags, such as "ja" and "pt-BR".
class Strings {
 public:
  /// The assets must outlive it.
  explicit Strings(Assets& assets);
  ~Strings();
  Strings(const Strings&) = delete;
  Strings& operator=(const Strings&) = delete;

  /// Adds a table, which follows its file. Where two have a key in one language, the later serves.
  void add(const AssetArg<StringTable>& table);

  /// Those that the tables have, in their order.
  [[nodiscard]] std::vector<std::string> languages() const;
  /// The one of them that is shown: the nearest to the one that was set, or else to the system's, or else the fallback.
  /// Empty while there are no tables.
  [[nodiscard]] std::string language() const;
  /// Changes every text that follows a phrase, at once. An empty tag goes back to the system's language.
  void setLanguage(std::string_view tag);
  /// The tag that was last set. Empty while the language is the system's.
  [[nodiscard]] const std::string& chosenLanguage() const;
  /// Where to look for what a language and its regional variants lack. The first table's first language comes after.
  void setFallbacks(std::vector<std::string> tags);
  /// The player's, best first. App sets them if it has a window.
  void setSystemLanguages(std::vector<std::string> tags);

  /// Whether the language or a fallback has the key.
  [[nodiscard]] bool has(std::string_view key) const;
  /// The line with its placeholders filled in, to be shown as it is: tags stay in it. Never show it as markup.
  [[nodiscard]] std::string plain(const Phrase& phrase) const;
  /// The line to be shown as markup. The translator's tags work, and the values stay text.
  [[nodiscard]] std::string markup(const Phrase& phrase) const;

  /// Calls `show` with the line now, and whenever a language or a reload changes it, until the result is dropped.
  [[nodiscard]] PhraseSubscription follow(Phrase phrase, bool asMarkup, std::function<void(const std::string&)> show);

  /// Takes in reloaded tables. A Scene calls it in each frame.
  void update();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai
