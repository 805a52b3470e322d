#include "assets/asset_folders.hpp"

#include <algorithm>

#include "butai/core/internal/thrown.hpp"
#include "butai/core/path.hpp"

namespace butai {
namespace {

/// For a question that has no way to fail. Reading the file then gives the cause.
template <class Ask>
std::invoke_result_t<Ask> answerOr(std::invoke_result_t<Ask> fallback, const Ask& ask) {
  try {
    return ask();
  } catch (...) {
    return fallback;
  }
}

}  // namespace

AssetFolders::AssetFolders(std::vector<std::string> folders, std::shared_ptr<const FileSource> files)
    : folders_(std::move(folders)),
      own_(std::move(files)),
      downloads_(own_ ? dynamic_cast<const Downloads*>(own_.get()) : Downloads::ofDisk()) {
  if (folders_.empty()) folders_.emplace_back();
  for (std::string& folder : folders_) folder = path::normalized(folder);
  if (own_) ownSpellings_.emplace(*own_);
}

AssetLocation AssetFolders::find(std::string_view name) const {
  const bool hasChoice = folders_.size() > 1 && !path::isAbsolute(name);
  for (std::size_t i = 0; hasChoice && i < folders_.size(); ++i) {
    const std::string path = path::join(folders_[i], name);
    if (exists(path)) return {path::normalized(name), spelling(path), i};
  }
  return {path::normalized(name), spelling(path::join(folders_[0], name)), 0};
}

AssetLocation AssetFolders::locate(std::string_view name) const {
  AssetLocation found = find(name);
  // "assets/a.tmx" and "a.tmx" may be one file, whose references must not depend on which was asked for first.
  for (std::size_t i = 0; i < folders_.size(); ++i) {
    const std::string prefix = folders_[i].empty() || folders_[i].ends_with('/') ? folders_[i] : folders_[i] + '/';
    if (!found.path.starts_with(prefix)) continue;
    const std::string_view rest = std::string_view(found.path).substr(prefix.size());
    if (rest == found.name || rest.size() > found.name.size() || find(rest).path != found.path) continue;
    found.name = rest;
    found.folder = i;
  }
  return found;
}

std::vector<std::string> AssetFolders::pathsOf(std::string_view name, std::size_t first) const {
  std::vector<std::string> paths = {path::join(folders_[first], name)};
  for (const std::string& folder : folders_) {
    std::string path = path::join(folder, name);
    if (std::ranges::find(paths, path) == paths.end()) paths.push_back(std::move(path));
  }
  return paths;
}

std::string AssetFolders::spelling(std::string_view path) const {
  if (!own_) return diskFiles().spelling(path);
  return answerOr(std::string(path), [&] { return ownSpellings_->spelling(path); });
}

Result<Bytes> AssetFolders::read(std::string_view path) const {
  try {
    Result<Bytes> content = source().read(path);
    if (content || !own_ || content.error().code != ErrorCode::NotFound) return content;
    if (const std::string spelt = spelling(path); spelt != path) content = own_->read(spelt);
    return content;
  } catch (...) {
    Error error = thrownError();
    if (error.file.empty()) error.file = path;
    return failure(std::move(error));
  }
}

bool AssetFolders::exists(std::string_view path) const {
  return answerOr(false, [&] { return source().exists(path) || (own_ && spelling(path) != path); });
}

std::vector<std::string> AssetFolders::list(std::string_view folder) const {
  return answerOr({}, [&] { return source().list(spelling(folder)); });
}

std::vector<std::string> AssetFolders::listFolders(std::string_view folder) const {
  return answerOr({}, [&] { return source().listFolders(spelling(folder)); });
}

}  // namespace butai
