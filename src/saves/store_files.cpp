#include "saves/store_files.hpp"

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/path.hpp"
#include "butai/saves/internal/file_name.hpp"

namespace butai::saves {
namespace {

/// With a folder and the longest ending, a path stays within Windows' 260 characters.
constexpr std::size_t kLongestStem = 120;

}  // namespace

StoreFiles::StoreFiles(SaveStorage& storage, std::string_view storeName, int version)
    : storage_(storage), stem_(fileStemOf(storeName)), version_(version) {}

std::string StoreFiles::pathOf(const std::string& name) const { return path::join(storage_.folder(), name); }

void StoreFiles::checkName() const {
  if (!stem_.empty() && stem_.size() <= kLongestStem) return;
  throw Failure({.code = ErrorCode::InvalidArgument,
                 .cause = stem_.empty() ? "a store's name is empty" : "a store's name is too long",
                 .remedy = fmt::format("it may have 1 to {} bytes as a file's name", kLongestStem)});
}

std::optional<StoreFiles::File> StoreFiles::load(const std::string& name) const {
  checkName();
  Result<std::string> text = storage_.read(name);
  if (!text && text.error().code == ErrorCode::NotFound) return std::nullopt;
  return File{name, valueOrThrow(std::move(text))};
}

Result<std::optional<StoreFiles::File>> StoreFiles::current() const {
  return guarded(currentPath(), [&] { return load(current_); });
}

Result<std::optional<StoreFiles::File>> StoreFiles::previous() const {
  return guarded(currentPath(), [&] {
    std::optional<File> outgoing = load(outgoing_);
    if (!outgoing) return load(previous_);
    const std::optional<File> saved = load(current_);
    return saved && saved->text == outgoing->text ? load(previous_) : std::move(outgoing);
  });
}

Result<StoreContent> StoreFiles::parse(const File& file) const {
  return parseStore(file.text, pathOf(file.name), version_);
}

/// Under a name that nothing replaces. A commit that is tried again makes no second copy.
void StoreFiles::keepCopy(const File& file, std::string_view label) const {
  for (int number = 1;; ++number) {
    const std::string name = fmt::format("{}.{}-{}.json", stem_, label, number);
    const std::optional<File> taken = load(name);
    if (!taken) valueOrThrow(storage_.write(name, file.text));
    if (!taken || taken->text == file.text) return;
  }
}

void StoreFiles::keepPreviousIfUnusable() const {
  if (const std::optional<File> file = load(previous_); file && !parse(*file)) keepCopy(*file, "unreadable");
}

/// The previous save is then the last good one, which two commits of a game that ignores the damage would replace.
void StoreFiles::keepWithPrevious(const File& unusable) const {
  keepCopy(unusable, "unreadable");
  if (const std::optional<File> file = load(previous_); file && parse(*file)) keepCopy(*file, "last-good");
}

void StoreFiles::finishLastCommit(const std::optional<File>& saved) const {
  const std::optional<File> outgoing = load(outgoing_);
  if (!outgoing) return;
  if (saved && saved->text == outgoing->text) {
    valueOrThrow(storage_.remove(outgoing_));
  } else {
    keepPreviousIfUnusable();
    valueOrThrow(storage_.rename(outgoing_, previous_));
  }
}

Result<> StoreFiles::commit(std::string_view text) const {
  return guarded(currentPath(), [&] {
    const std::optional<File> saved = load(current_);
    const Result<StoreContent> old = saved ? parse(*saved) : StoreContent();
    if (!old && old.error().code == ErrorCode::Unsupported) throw Failure(old.error());
    finishLastCommit(saved);
    if (!old) keepWithPrevious(*saved);
    if (!saved || !old) {
      valueOrThrow(storage_.write(current_, text));
      return;
    }

    // A mistake in a migration may come to light many commits later.
    if (old->version < version_) keepCopy(*saved, fmt::format("version{}", old->version));
    keepPreviousIfUnusable();
    valueOrThrow(storage_.write(outgoing_, saved->text));
    const Result<> written = storage_.write(current_, text);
    // If this fails, the next commit does it.
    [[maybe_unused]] const Result<> tidied =
        written ? storage_.rename(outgoing_, previous_) : storage_.remove(outgoing_);
    valueOrThrow(written);
  });
}

Result<> StoreFiles::remove() const {
  return guarded(currentPath(), [&] {
    const std::optional<File> saved = load(current_);
    if (!saved) return;
    finishLastCommit(saved);
    if (parse(*saved)) {
      keepPreviousIfUnusable();
      valueOrThrow(storage_.rename(current_, previous_));
    } else {
      keepWithPrevious(*saved);
      valueOrThrow(storage_.remove(current_));
    }
  });
}

}  // namespace butai::saves
