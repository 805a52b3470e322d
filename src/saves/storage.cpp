#include "butai/saves/storage.hpp"

#include <chrono>
#include <filesystem>
#include <map>
#include <system_error>
#include <utility>

#include "butai/core/files.hpp"
#include "butai/core/path.hpp"

namespace butai {
namespace {

namespace fs = std::filesystem;

class FolderStorage final : public SaveStorage {
 public:
  explicit FolderStorage(std::string_view folder) : folder_(path::absolute(folder)) {}

  [[nodiscard]] Result<std::string> read(const std::string& file) const override {
    return diskFiles().read(pathOf(file)).map([](const Bytes& content) { return std::string(asText(content)); });
  }

  [[nodiscard]] std::vector<std::string> list() const override { return diskFiles().list(folder_); }

  [[nodiscard]] Result<> write(const std::string& file, std::string_view text) override {
    std::error_code problem;
    fs::create_directories(path::toNative(diskFiles().spelling(folder_)), problem);
    if (problem) return outcome(folder_, "cannot make this folder: ", problem);
    if (!std::exchange(hasWritten_, true)) removeAbandonedDrafts();
    return writeFile(pathOf(file), asBytes(text));
  }

  [[nodiscard]] Result<> rename(const std::string& file, const std::string& newName) override {
    std::error_code problem;
    fs::rename(path::toNative(pathOf(file)), path::toNative(pathOf(newName)), problem);
    return outcome(pathOf(file), "cannot rename: ", problem);
  }

  [[nodiscard]] Result<> remove(const std::string& file) override {
    std::error_code problem;
    fs::remove(path::toNative(pathOf(file)), problem);
    return outcome(pathOf(file), "cannot delete: ", problem);
  }

  [[nodiscard]] std::string folder() const override { return folder_; }

 private:
  static Result<> outcome(const std::string& file, const char* action, std::error_code problem) {
    if (!problem) return {};
    return failure({.code = ErrorCode::WriteFailed, .file = file, .cause = action + problem.message()});
  }

  /// A save that was copied in as "Slot1.json" is the file that "slot1" reads, so it is also the one to replace.
  [[nodiscard]] std::string pathOf(const std::string& file) const {
    return diskFiles().spelling(path::join(diskFiles().spelling(folder_), file));
  }

  /// `writeFile` leaves one if it is killed. A recent one may be that of another run of the game.
  void removeAbandonedDrafts() const {
    for (const std::string& file : list()) {
      if (!file.starts_with(".butai-") || !file.ends_with(".tmp")) continue;
      const fs::path draft = path::toNative(pathOf(file));
      std::error_code problem;
      const fs::file_time_type written = fs::last_write_time(draft, problem);
      if (!problem && written < fs::file_time_type::clock::now() - std::chrono::hours(1)) fs::remove(draft, problem);
    }
  }

  std::string folder_;
  bool hasWritten_ = false;
};

class MemoryStorage final : public SaveStorage {
 public:
  [[nodiscard]] Result<std::string> read(const std::string& file) const override {
    const auto found = files_.find(file);
    if (found == files_.end()) return failure({.code = ErrorCode::NotFound, .file = file, .cause = "no such file"});
    return found->second;
  }

  [[nodiscard]] std::vector<std::string> list() const override {
    std::vector<std::string> names;
    names.reserve(files_.size());
    for (const auto& file : files_) names.push_back(file.first);
    return names;
  }

  [[nodiscard]] Result<> write(const std::string& file, std::string_view text) override {
    files_[file] = text;
    return {};
  }

  [[nodiscard]] Result<> rename(const std::string& file, const std::string& newName) override {
    return read(file).map([&](std::string text) {
      files_.erase(file);
      files_[newName] = std::move(text);
    });
  }

  [[nodiscard]] Result<> remove(const std::string& file) override {
    files_.erase(file);
    return {};
  }

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace

std::shared_ptr<SaveStorage> SaveStorage::inFolder(std::string_view folder) {
  return std::make_shared<FolderStorage>(folder);
}

std::shared_ptr<SaveStorage> SaveStorage::inMemory() { return std::make_shared<MemoryStorage>(); }

}  // namespace butai
