#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "butai/strings/internal/table_data.hpp"
#include "butai/strings/strings.hpp"

namespace butai {

struct Strings::Impl {
  struct Table {
    Asset<StringTable> asset;
    std::shared_ptr<const StringTable> taken;  ///< The version that `searched` points into.
  };
  struct Found {
    const strings::Language* language = nullptr;
    const strings::Entry* entry = nullptr;
  };

  /// Settles the language, and tells the followers.
  void refresh();
  [[nodiscard]] std::vector<std::string> languages() const;
  [[nodiscard]] Found find(std::string_view key) const;
  [[nodiscard]] std::string line(const Phrase& phrase, bool asMarkup);
  void warnOfKey(const std::string& key);
  /// Warns if no table has the language that was set.
  void checkWanted();

  Assets* assets;
  std::vector<Table> tables = {};
  std::string wanted = {};
  bool wantedIsChecked = true;
  std::vector<std::string> fallbacks = {};
  std::vector<std::string> system = {};
  std::string language = {};
  std::vector<const strings::Language*> searched = {};  ///< In order.
  std::vector<std::weak_ptr<std::function<void()>>> followers = {};
  std::set<std::string, std::less<>> warned = {};
};

}  // namespace butai
