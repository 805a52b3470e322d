#include "butai/core/files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "butai/core/internal/letter_case.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"

namespace butai {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> fileFailure(ErrorCode code, std::string_view file, std::string cause) {
  return failure({.code = code, .file = std::string(file), .cause = std::move(cause)});
}

std::string lastSystemError() { return std::generic_category().message(errno); }

fs::path nativeFolder(std::string_view folder) { return path::toNative(folder.empty() ? "." : folder); }

bool isOnDisk(std::string_view file) {
  std::error_code ignored;
  return fs::exists(nativeFolder(file), ignored);
}

/// Sorted. With no `type`, those of files and folders alike.
std::vector<std::string> namesOnDisk(std::string_view folder, std::optional<fs::file_type> type = {}) {
  std::vector<std::string> names;
  std::error_code problem;
  for (fs::directory_iterator entry(nativeFolder(folder), problem); !problem && entry != fs::directory_iterator();
       entry.increment(problem)) {
    std::error_code ignored;
    if (!type || (type == fs::file_type::regular ? entry->is_regular_file(ignored) : entry->is_directory(ignored))) {
      names.push_back(path::fromNative(entry->path().filename()));
    }
  }
  std::ranges::sort(names);
  return names;
}

std::optional<fs::file_time_type> lastChangeOf(std::string_view folder) {
  std::error_code problem;
  const fs::file_time_type time = fs::last_write_time(nativeFolder(folder), problem);
  return problem ? std::nullopt : std::optional(time);
}

class DiskFiles final : public FileSource {
 public:
  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    const fs::path native = path::toNative(spelling(file));
    std::error_code problem;
    const fs::file_status status = fs::status(native, problem);
    if (status.type() == fs::file_type::not_found) return fileFailure(ErrorCode::NotFound, file, "no such file");
    if (fs::is_directory(status)) return fileFailure(ErrorCode::ReadFailed, file, "this is a folder, not a file");
    if (!problem && !fs::is_regular_file(status)) return fileFailure(ErrorCode::ReadFailed, file, "not a plain file");
    const std::uintmax_t size = fs::file_size(native, problem);
    if (problem) return fileFailure(ErrorCode::ReadFailed, file, "cannot read: " + problem.message());
    if (size > limits::kFileBytes) {
      return fileFailure(ErrorCode::LimitExceeded, file,
                         fmt::format("larger than the limit of {} MiB", limits::kFileBytes >> 20));
    }
    std::ifstream stream(native, std::ios::binary);
    if (!stream) return fileFailure(ErrorCode::ReadFailed, file, "cannot read: " + lastSystemError());
    Bytes content(static_cast<std::size_t>(size));
    if (!stream.read(reinterpret_cast<char*>(content.data()), static_cast<std::streamsize>(size))) {
      return fileFailure(ErrorCode::ReadFailed, file, "the file ended early while it was being read");
    }
    return content;
  }

  [[nodiscard]] bool exists(std::string_view file) const override {
    std::error_code ignored;
    return fs::is_regular_file(path::toNative(spelling(file)), ignored);
  }

  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    return namesOnDisk(spelling(folder), fs::file_type::regular);
  }

  [[nodiscard]] std::vector<std::string> listFolders(std::string_view folder) const override {
    return namesOnDisk(spelling(folder), fs::file_type::directory);
  }

  [[nodiscard]] std::string spelling(std::string_view file) const override {
    if (isOnDisk(file)) return std::string(file);
    // The index knows folders by their whole paths, since the working directory may change.
    const std::string whole = path::absolute(file);
    const std::string spelt = index_.spelling(whole);
    if (spelt == whole) return std::string(file);
    // Case changes no length, so a relative path's own names are the end of the whole one.
    std::string found = path::normalized(file);
    std::size_t names = found.size();
    for (std::string_view rest = found; rest.starts_with("../"); rest.remove_prefix(3)) names -= 3;
    return found.replace(found.size() - names, names, spelt, spelt.size() - names);
  }

 private:
  SpellingIndex index_{{.names = [](const std::string& folder) { return namesOnDisk(folder); },
                        .isRight = isOnDisk,
                        .changed = lastChangeOf}};
};

}  // namespace

bool FileSource::exists(std::string_view path) const { return read(path).has_value(); }

std::vector<std::string> FileSource::list(std::string_view /*folder*/) const { return {}; }

std::vector<std::string> FileSource::listFolders(std::string_view /*folder*/) const { return {}; }

std::string FileSource::spelling(std::string_view path) const {
  return exists(path) ? std::string(path) : SpellingIndex(*this).spelling(path);
}

const FileSource& diskFiles() {
  // Never destroyed, since the threads of a game's static App may outlast it.
  static const DiskFiles& kDisk = *new DiskFiles;
  return kDisk;
}

}  // namespace butai
