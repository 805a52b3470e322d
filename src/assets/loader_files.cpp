#include "assets/loader_files.hpp"

#include <algorithm>

#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"

namespace butai {

Result<Bytes> LoaderFiles::read(std::string_view name) const {
  if (cancelled_) return failure({.code = ErrorCode::Cancelled, .file = std::string(name), .cause = "cancelled"});
  const auto isMissing = [](const Result<Bytes>& read) { return !read && read.error().code == ErrorCode::NotFound; };
  const std::vector<std::string> paths = folders_->pathsOf(name, ownFolder_);
  std::size_t found = 0;
  Result<Bytes> content = readAndNote(paths[0]);
  for (std::size_t i = 1; i < paths.size() && isMissing(content); ++i) {
    Result<Bytes> elsewhere = readAndNote(paths[i]);
    if (isMissing(elsewhere)) continue;
    content = std::move(elsewhere);
    found = i;
  }
  if (!content && content.error().file == paths[found]) content.error().file = name;
  const std::scoped_lock lock(mutex_);
  paths_.insert_or_assign(std::string(name), paths[found]);
  return content;
}

Result<Bytes> LoaderFiles::download(const std::string& path) const {
  if (mayBlock_) {
    folders_->downloads()->wait(path);
    if (Result<Bytes> content = folders_->read(path); content || folders_->downloads()->has(path)) return content;
  }
  absent_.push_back(path);
  return failure({.code = ErrorCode::ReadFailed, .file = path, .cause = "it could not be downloaded"});
}

Result<Bytes> LoaderFiles::readAndNote(const std::string& path) const {
  if (folders_->downloads() != nullptr && !folders_->downloads()->has(path)) return download(path);
  if (!watched_) return folders_->read(path);
  SeenFile seen = SeenFile::at(path);
  Result<Bytes> content = folders_->read(path);
  if (content) seen.noteContent(*content);
  const std::scoped_lock lock(mutex_);
  seenFiles_.push_back(std::move(seen));
  return content;
}

bool LoaderFiles::exists(std::string_view name) const {
  return std::ranges::any_of(folders_->pathsOf(name, ownFolder_), [this](const std::string& path) {
    const std::scoped_lock lock(mutex_);
    if (watched_) seenFiles_.push_back(SeenFile::at(path, true));
    return folders_->exists(path);
  });
}

std::vector<std::string> LoaderFiles::list(std::string_view folder) const {
  const std::string path = inOwnFolder(folder);
  const std::scoped_lock lock(mutex_);
  if (watched_) seenFolders_.push_back(SeenFile::at(path));
  std::vector<std::string> names = folders_->list(path);
  if (watched_) seenFolders_.back().noteNames(names);
  return names;
}

std::vector<std::string> LoaderFiles::listFolders(std::string_view folder) const {
  return folders_->listFolders(inOwnFolder(folder));
}

std::string LoaderFiles::spelling(std::string_view name) const {
  // Case changes no length, so the name is the end of the path, unless it leads out of its folder.
  const std::string asked = path::normalized(name);
  const std::string spelt = folders_->spelling(inOwnFolder(name));
  const bool differs = !spelt.ends_with(asked) && lowerAscii(spelt).ends_with(lowerAscii(asked));
  return differs ? spelt.substr(spelt.size() - asked.size()) : std::string(name);
}

std::string LoaderFiles::pathOf(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = paths_.find(name);
  return found != paths_.end() ? found->second : name;
}

std::vector<SeenFile> LoaderFiles::takeSeen(bool withFolders) {
  if (withFolders) seenFiles_.insert(seenFiles_.end(), seenFolders_.begin(), seenFolders_.end());
  return std::move(seenFiles_);
}

}  // namespace butai
