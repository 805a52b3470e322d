// What the npm package's WebAssembly has besides the C API.

#include <malloc.h>

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/files.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/page.hpp"
#include "butai/rig.h"

// src/load/file-imports.ts supplies these. The two that return a size keep their answer for `copyAnswer`.
BUTAI_FROM_PAGE("files", "canList") bool hostCanList();
BUTAI_FROM_PAGE("files", "exists") bool hostExists(const char* path);
BUTAI_FROM_PAGE("files", "read") std::int32_t hostRead(const char* path);
BUTAI_FROM_PAGE("files", "list") std::int32_t hostList(const char* folder, bool ofFolders);
BUTAI_FROM_PAGE("files", "copyAnswer") void hostCopyAnswer(void* to);

BUTAI_FOR_PAGE("heap_in_use") std::size_t heapInUse() { return mallinfo().uordblks; }

// JavaScript reads and writes these by their offsets.
static_assert(sizeof(ButaiTrackOptions) == 64 && offsetof(ButaiTrackOptions, mix) == 16);
static_assert(sizeof(ButaiEvent) == 64 && offsetof(ButaiEvent, time) == 24 && offsetof(ButaiEvent, name) == 48);
static_assert(sizeof(ButaiDrawList) == 48 && offsetof(ButaiDrawList, positions) == 24);
static_assert(sizeof(ButaiBatch) == 32 && sizeof(ButaiPart) == 32 && sizeof(ButaiImage) == 40);

namespace butai {
namespace {

class HostFiles final : public FileSource {
 public:
  [[nodiscard]] Result<Bytes> read(std::string_view path) const override {
    const std::int32_t size = hostRead(std::string(path).c_str());
    if (size < 0) return failure({.code = ErrorCode::NotFound, .file = std::string(path), .cause = "no such file"});
    Bytes content(static_cast<std::size_t>(size));
    hostCopyAnswer(content.data());
    return content;
  }

  [[nodiscard]] bool exists(std::string_view path) const override { return hostExists(spelling(path).c_str()); }
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override { return names(folder, false); }
  [[nodiscard]] std::vector<std::string> listFolders(std::string_view folder) const override {
    return names(folder, true);
  }

  [[nodiscard]] std::string spelling(std::string_view path) const override {
    // To ask a server whether it has a file is to download it.
    if (!hostCanList() || hostExists(std::string(path).c_str())) return std::string(path);
    return SpellingIndex(*this).spelling(path);
  }

 private:
  static std::vector<std::string> names(std::string_view folder, bool ofFolders) {
    std::string joined(static_cast<std::size_t>(hostList(std::string(folder).c_str(), ofFolders)), '\0');
    hostCopyAnswer(joined.data());
    std::vector<std::string> result;
    for (const auto name : std::views::split(joined, '/')) result.emplace_back(name.begin(), name.end());
    return result;
  }
};

}  // namespace

/// The module's disk is whatever JavaScript is loading from. The linker puts this in the place of `diskFiles`, and so
/// leaves out the C++ library's streams and file system.
const FileSource& hostFiles() __asm__("__wrap__ZN5butai9diskFilesEv");
const FileSource& hostFiles() {
  static const HostFiles kFiles;
  return kFiles;
}

}  // namespace butai

/// The C++ runtime prints through this before it aborts, which would bring in all of printf.
extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) {  // NOLINT(readability-identifier-naming)
  __builtin_trap();
}
