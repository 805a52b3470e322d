#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "butai/saves/storage.hpp"
#include "saves/store_format.hpp"

namespace butai::saves {

/// The files of one store, changed in an order that may stop at any step and lose nothing:
///
/// 1. STEM.json is copied to STEM.outgoing.json.
/// 2. STEM.json is replaced. This is the moment of the commit.
/// 3. STEM.outgoing.json is renamed to STEM.previous.json.
///
/// So an outgoing file that differs from STEM.json is the previous save, and one that equals it is left over. Private
/// functions throw a Failure.
class StoreFiles {
 public:
  struct File {
    std::string name;
    std::string text;
  };

  /// `version` is the game's.
  StoreFiles(SaveStorage& storage, std::string_view storeName, int version);

  /// As messages give it.
  [[nodiscard]] std::string currentPath() const { return pathOf(current_); }
  /// None where there is no such save.
  [[nodiscard]] Result<std::optional<File>> current() const;
  [[nodiscard]] Result<std::optional<File>> previous() const;
  [[nodiscard]] Result<StoreContent> parse(const File& file) const;

  /// What is there is looked at afresh, since another run of the game may have written it.
  [[nodiscard]] Result<> commit(std::string_view text) const;
  [[nodiscard]] Result<> remove() const;

 private:
  [[nodiscard]] std::string pathOf(const std::string& name) const;
  [[nodiscard]] std::optional<File> load(const std::string& name) const;
  void checkName() const;
  void finishLastCommit(const std::optional<File>& saved) const;
  void keepPreviousIfUnusable() const;
  void keepWithPrevious(const File& unusable) const;
  void keepCopy(const File& file, std::string_view label) const;

  SaveStorage& storage_;
  std::string stem_;
  int version_;
  std::string current_ = stem_ + ".json";
  std::string outgoing_ = stem_ + ".outgoing.json";
  std::string previous_ = stem_ + ".previous.json";
};

}  // namespace butai::saves
