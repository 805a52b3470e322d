#include "butai/core/files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"

namespace butai {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> fileFailure(ErrorCode code, std::string_view file, std::string cause) {
  return failure({.code = code, .file = std::string(file), .cause = std::move(cause)});
}

std::string lastSystemError() { return std::generic_category().message(errno); }

class DiskFiles final : public FileSource {
 public:
  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    const fs::path native = path::toNative(file);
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
    return fs::is_regular_file(path::toNative(file), ignored);
  }

  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    std::vector<std::string> names;
    std::error_code problem;
    for (fs::directory_iterator entry(path::toNative(folder.empty() ? "." : folder), problem);
         !problem && entry != fs::directory_iterator(); entry.increment(problem)) {
      std::error_code ignored;
      if (entry->is_regular_file(ignored)) names.push_back(path::fromNative(entry->path().filename()));
    }
    std::ranges::sort(names);
    return names;
  }
};

}  // namespace

bool FileSource::exists(std::string_view path) const { return read(path).has_value(); }

std::vector<std::string> FileSource::list(std::string_view /*folder*/) const { return {}; }

const FileSource& diskFiles() {
  static const DiskFiles kDisk;
  return kDisk;
}

void MemoryFiles::add(std::string_view path, Bytes content) { files_[path::normalized(path)] = std::move(content); }

void MemoryFiles::add(std::string_view path, std::string_view text) { add(path, Bytes(text.begin(), text.end())); }

Result<Bytes> MemoryFiles::read(std::string_view path) const {
  const auto found = files_.find(path::normalized(path));
  if (found == files_.end()) return fileFailure(ErrorCode::NotFound, path, "no such file");
  return found->second;
}

bool MemoryFiles::exists(std::string_view path) const { return files_.contains(path::normalized(path)); }

std::vector<std::string> MemoryFiles::list(std::string_view folder) const {
  const std::string wanted = path::normalized(folder);
  std::vector<std::string> names;
  for (const auto& [name, content] : files_) {
    if (path::folder(name) == wanted) names.emplace_back(path::fileName(name));
  }
  return names;
}

}  // namespace butai
