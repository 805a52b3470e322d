#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "butai/core/files.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "butai/dxlib/scoped.hpp"
#include "butai/dxlib/text.hpp"

namespace butai::dxlib {

/// Files as DxLib sees them: on the disk, or in its archives. Use it on DxLib's thread.
class Files final : public FileSource {
 public:
  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    const auto fail = [&](ErrorCode code, std::string cause, std::string remedy = {}) {
      return failure({code, std::string(file), {}, std::move(cause), std::move(remedy)});
    };
    const detail::AsyncLoading waits(FALSE);
    const NativeText name = nativePath(file);
    const Open open(DxLib::FileRead_open(name.c_str(), FALSE));
    if (!open && toUtf8(name) != withBackslashes(file)) {
      return fail(ErrorCode::NotFound, "DxLib's character code cannot spell this name",
                  "call SetUseCharCodeFormat(DX_CHARCODEFORMAT_UTF8) before DxLib_Init, or rename the file");
    }
    if (!open) return fail(ErrorCode::NotFound, "no such file");
    const LONGLONG size = DxLib::FileRead_size(name.c_str());
    if (size > static_cast<LONGLONG>(limits::kFileBytes)) {
      return fail(ErrorCode::LimitExceeded,
                  "larger than the limit of " + std::to_string(limits::kFileBytes >> 20) + " MiB");
    }
    Bytes content(size > 0 ? static_cast<std::size_t>(size) : 0);
    if (size < 0 || (size > 0 && DxLib::FileRead_read(content.data(), static_cast<int>(size), open.get()) != size)) {
      return fail(ErrorCode::ReadFailed, "DxLib could not read it");
    }
    return content;
  }

  [[nodiscard]] bool exists(std::string_view file) const override {
    const detail::AsyncLoading waits(FALSE);
    return static_cast<bool>(Open(DxLib::FileRead_open(nativePath(file).c_str(), FALSE)));
  }

  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    std::vector<std::string> names;
    DxLib::FILEINFO found{};
    const DWORD_PTR search = DxLib::FileRead_findFirst(nativePath(path::join(folder, "*")).c_str(), &found);
    if (search == static_cast<DWORD_PTR>(-1)) return names;
    do {
      if (found.DirFlag == FALSE) names.push_back(toUtf8(found.Name));
    } while (DxLib::FileRead_findNext(search, &found) == 0);
    DxLib::FileRead_findClose(search);
    std::ranges::sort(names);
    return names;
  }

 private:
  using Open = detail::Handle<DxLib::FileRead_close>;

  static std::string withBackslashes(std::string_view file) {
    std::string text(file);
    std::ranges::replace(text, '/', '\\');
    return text;
  }

  /// Paths are taken apart only as UTF-8, since a Shift-JIS character can end in the byte of a backslash.
  static NativeText nativePath(std::string_view file) { return toNative(withBackslashes(file)); }
};

}  // namespace butai::dxlib
