#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include <fmt/format.h>

#include "butai/core/files.hpp"
#include "butai/core/path.hpp"

namespace butai {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32

std::FILE* openToWrite(const fs::path& file) { return _wfopen(file.c_str(), L"wb"); }

bool syncFile(std::FILE* file) { return _commit(_fileno(file)) == 0; }

void syncFolder(const fs::path& folder) {
  HANDLE handle = CreateFileW(folder.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return;
  FlushFileBuffers(handle);
  CloseHandle(handle);
}

#else

std::FILE* openToWrite(const fs::path& file) { return std::fopen(file.c_str(), "wb"); }

bool syncDescriptor(int descriptor) {
#ifdef __APPLE__
  // There, fsync stops at the drive's cache.
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
  // Some file systems have nothing to sync with.
  return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool syncFile(std::FILE* file) { return syncDescriptor(fileno(file)); }

void syncFolder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  syncDescriptor(descriptor);
  close(descriptor);
}

#endif

std::error_code writeContent(const fs::path& native, ByteView content, bool syncs) {
  const auto lastError = [] { return std::error_code(errno != 0 ? errno : EIO, std::generic_category()); };
  std::FILE* file = openToWrite(native);
  if (file == nullptr) return lastError();
  const bool written = (content.empty() || std::fwrite(content.data(), 1, content.size(), file) == content.size()) &&
                       std::fflush(file) == 0 && (!syncs || syncFile(file));
  const std::error_code problem = written ? std::error_code() : lastError();
  return std::fclose(file) != 0 && !problem ? lastError() : problem;
}

std::error_code replaceContent(fs::path target, ByteView content) {
  std::error_code ignored;
  const fs::file_status existing = fs::status(target, ignored);
  // Renaming would replace a device or a pipe rather than write to it.
  if (fs::is_other(existing)) return writeContent(target, content, false);
  if (fs::is_regular_file(existing) && fs::is_symlink(target, ignored)) target = fs::canonical(target, ignored);

  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  const fs::path draft = folder / fmt::format(".butai-{:08x}.tmp", std::random_device()());
  // Unsynced, the new name could reach the disk before the content, and a power cut would leave an empty file.
  std::error_code problem = writeContent(draft, content, true);
  if (!problem) {
    if (fs::is_regular_file(existing)) fs::permissions(draft, existing.permissions(), ignored);
    fs::rename(draft, target, problem);
  }
  if (problem) {
    fs::remove(draft, ignored);
  } else {
    syncFolder(folder);  // The file is whole either way, so a folder that cannot be synced is no failure.
  }
  return problem;
}

}  // namespace

Result<> writeFile(std::string_view path, ByteView content) {
  const std::error_code problem = replaceContent(path::toNative(path), content);
  if (!problem) return {};
  return failure(
      {.code = ErrorCode::WriteFailed, .file = std::string(path), .cause = "cannot write: " + problem.message()});
}

}  // namespace butai
