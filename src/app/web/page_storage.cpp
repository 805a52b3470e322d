// A player's stores in a browser. web/page/storage.js is the other side.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "app/persistence.hpp"
#include "butai/core/internal/page.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"

namespace butai {

enum class StorageOutcome : std::uint8_t { Done, Missing, Full, Refused };

BUTAI_FROM_PAGE("storage", "read") StorageOutcome pageReadItem(const char* key, std::size_t size, std::string* answer);
BUTAI_FROM_PAGE("storage", "list") StorageOutcome pageListItems(std::string* answer);
BUTAI_FROM_PAGE("storage", "write")
StorageOutcome pageWriteItem(const char* key, std::size_t size, const char* text, std::size_t length);
BUTAI_FROM_PAGE("storage", "rename")
StorageOutcome pageRenameItem(const char* key, std::size_t size, const char* newKey, std::size_t newSize);
BUTAI_FROM_PAGE("storage", "remove") StorageOutcome pageRemoveItem(const char* key, std::size_t size);
BUTAI_FROM_PAGE("storage", "pageFolder") void pageOwnFolder(std::string* answer);

namespace {

/// The games of one host share its storage, so each file's key begins with the game's own `prefix`.
class PageStorage final : public SaveStorage {
 public:
  explicit PageStorage(std::string prefix) : prefix_(std::move(prefix)) {}

  [[nodiscard]] Result<std::string> read(const std::string& file) const override {
    const std::string key = prefix_ + file;
    std::string text;
    return resultOf(pageReadItem(key.data(), key.size(), &text), file, ErrorCode::ReadFailed).map([&] {
      return std::move(text);
    });
  }

  [[nodiscard]] std::vector<std::string> list() const override {
    std::string keys;
    pageListItems(&keys);
    std::vector<std::string> names;
    for (std::string_view rest = keys; !rest.empty();) {
      const std::string_view key = takeLine(rest);
      if (key.starts_with(prefix_)) names.emplace_back(key.substr(prefix_.size()));
    }
    std::ranges::sort(names);
    return names;
  }

  [[nodiscard]] Result<> write(const std::string& file, std::string_view text) override {
    const std::string key = prefix_ + file;
    return resultOf(pageWriteItem(key.data(), key.size(), text.data(), text.size()), file);
  }

  [[nodiscard]] Result<> rename(const std::string& file, const std::string& newName) override {
    const std::string key = prefix_ + file;
    const std::string newKey = prefix_ + newName;
    return resultOf(pageRenameItem(key.data(), key.size(), newKey.data(), newKey.size()), file);
  }

  [[nodiscard]] Result<> remove(const std::string& file) override {
    const std::string key = prefix_ + file;
    return resultOf(pageRemoveItem(key.data(), key.size()), file);
  }

 private:
  static Result<> resultOf(StorageOutcome outcome, const std::string& file, ErrorCode code = ErrorCode::WriteFailed) {
    if (outcome == StorageOutcome::Done) return {};
    if (outcome == StorageOutcome::Missing)
      return failure({.code = ErrorCode::NotFound, .file = file, .cause = "no such file"});
    const bool isFull = outcome == StorageOutcome::Full;
    return failure(
        {.code = code,
         .file = file,
         .cause = isFull ? "the browser's storage for this site is full" : "the browser refuses this page its storage",
         .remedy = isFull ? "save over an older slot, or clear other data of this site"
                          : "allow this site to keep data, or open the game in a tab of its own"});
  }

  std::string prefix_;
};

}  // namespace

// Players' saves are found by these keys, so they must never change.
Result<std::shared_ptr<SaveStorage>> playersStorage(const SaveOptions& options) {
  std::string game = lowerAscii(options.id);
  if (game.empty()) {
    pageOwnFolder(&game);
    game = path::normalized(game + options.folder);
  }
  return std::make_shared<PageStorage>("butai:" + game + ':');
}

}  // namespace butai
