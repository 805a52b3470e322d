#include "butai/archive/internal/pack.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <tuple>

#include "archive/zip_file.hpp"
#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"

namespace butai::archive {
namespace {

namespace fs = std::filesystem;

/// Deflate would gain nothing on these, and cost time at each load.
constexpr auto kCompressedKinds = std::to_array<std::string_view>(
    {".flac", ".gif", ".jpeg", ".jpg", ".mp3", ".oga", ".ogg", ".opus", ".pak", ".png", ".webp"});
/// 1 January 2000, as zip writes a date.
constexpr zip_uint16_t kFixedDate = ((2000 - 1980) << 9) | (1 << 5) | 1;

void requireReplaceable(const std::string& file) {
  std::error_code missing;
  if (!fs::exists(path::toNative(file), missing)) return;
  std::array<char, 2> start{};
  if (fs::is_regular_file(path::toNative(file), missing)) {
    std::ifstream(path::toNative(file), std::ios::binary).read(start.data(), start.size());
    if (start == std::array{'P', 'K'} || fs::is_empty(path::toNative(file), missing)) return;
  }
  throw Failure({.code = ErrorCode::WriteFailed,
                 .cause = "this is not an archive, so it was left as it is",
                 .remedy = "name another file, or delete this one"});
}

/// libzip reads files only at the end, and does not say which one failed.
fs::file_status statusOfReadable(const std::string& name, const std::string& source) {
  if (firstNonUtf8Line(name) != 0) {
    throw Failure(
        {.code = ErrorCode::Unsupported, .file = source, .cause = "the name is not UTF-8", .remedy = "rename it"});
  }
  std::error_code missing;
  const fs::file_status status = fs::status(path::toNative(source), missing);
  if (fs::is_regular_file(status) && std::ifstream(path::toNative(source))) return status;
  throw Failure({.code = ErrorCode::ReadFailed, .file = source, .cause = "not a plain file that can be read"});
}

bool addFile(zip_t* zip, const std::string& name, const std::string& source, const Replacements& replacements) {
  const bool isProgram = (statusOfReadable(name, source).permissions() & fs::perms::owner_exec) != fs::perms::none;
  const auto made = replacements.find(name);
  zip_source_t* content = made == replacements.end()
                              ? zip_source_file(zip, source.c_str(), 0, 0)
                              : zip_source_buffer(zip, made->second.data(), made->second.size(), 0);
  const zip_int64_t added = content != nullptr ? zip_file_add(zip, name.c_str(), content, ZIP_FL_ENC_UTF_8) : -1;
  if (added < 0) {
    zip_source_free(content);
    return false;
  }
  const auto index = static_cast<zip_uint64_t>(added);
  const bool isCompressed = std::ranges::count(kCompressedKinds, path::extension(name)) > 0;
  const zip_uint32_t mode = isProgram ? 0100755 : 0100644;
  return zip_set_file_compression(zip, index, isCompressed ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 0) == 0 &&
         zip_file_set_dostime(zip, index, 0, kFixedDate, 0) == 0 &&
         zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, mode << 16) == 0;
}

}  // namespace

Result<> pack(const Contents& contents, const std::string& file, const Replacements& replacements) {
  return guarded(file, [&] {
    // libzip would delete an archive that is left with no files.
    if (contents.empty()) throw Failure({.code = ErrorCode::InvalidArgument, .cause = "there are no files to pack"});
    requireReplaceable(file);
    Result<ZipFile> opened = openZip(file, ZIP_CREATE | ZIP_TRUNCATE);
    if (!opened) throw Failure({.code = ErrorCode::WriteFailed, .cause = "cannot write: its folder cannot be opened"});
    ZipFile& zip = *opened;
    const auto add = [&](const auto& entry) { return addFile(zip.get(), entry.first, entry.second, replacements); };
    if (!std::ranges::all_of(contents, add) || zip_close(zip.get()) != 0) {
      throw Failure({.code = ErrorCode::WriteFailed, .cause = "cannot write: " + causeOf(zip_get_error(zip.get()))});
    }
    std::ignore = zip.release();  // Closing has freed it.
  });
}

}  // namespace butai::archive
