#include "support/files.hpp"

#include <random>
#include <stdexcept>

#include "butai/core/files.hpp"
#include "butai/core/path.hpp"

namespace butai::test {

std::string sourcePath(std::string_view relative) { return path::join(BUTAI_SOURCE_DIR, relative); }

std::string programPath(std::string_view name) { return path::join(BUTAI_PROGRAM_DIR, name) + BUTAI_PROGRAM_SUFFIX; }

std::string readText(std::string_view path) {
  const Result<Bytes> content = diskFiles().read(path);
  if (!content) throw std::runtime_error(content.error().message());
  return std::string(asText(*content));
}

TempFolder::TempFolder() {
  std::filesystem::path folder;
  do {
    folder =
        std::filesystem::temp_directory_path() / path::toNative("butai-試験-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(folder));
  root_ = path::fromNative(folder);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path::toNative(root_), ignored);
}

std::string TempFolder::path(std::string_view relative) const { return path::join(root_, relative); }

std::string TempFolder::write(std::string_view relative, std::string_view content) const {
  std::string file = path(relative);
  std::filesystem::create_directories(path::toNative(path::folder(file)));
  if (const Result<> written = writeFile(file, asBytes(content)); !written) {
    throw std::runtime_error(written.error().message());
  }
  return file;
}

}  // namespace butai::test
