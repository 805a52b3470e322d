#include "common/export/writer.hpp"

#include <fmt/format.h>

#include "butai/core/path.hpp"
#include "common/export/signature.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

/// Exports can meet at one name: "a10.png" is a still, a sheet's page, and a frame of both "a%d.png" and "a1%d.png".
std::string signatureKey(const OutputName& output, std::string_view file) {
  return fmt::format("{}/{}/{}", kFormats[static_cast<std::size_t>(output.format)].word, output.stem,
                     path::fileName(file));
}

}  // namespace

bool Clip::isEarlierExport(const std::string& path) const { return hasSignature(path, signatureKey(output, path)); }

Result<> Clip::mayReplace(const std::string& path, const std::function<bool()>& isOwn) const {
  if (Result<> allowed = isNoInput(path); !allowed) return allowed;
  if (overwrites || path == output.named || !isTaken(path) || isOwn()) return {};
  return failure({.code = ErrorCode::WriteFailed,
                  .file = path,
                  .cause = "the export would replace this file, which is not known to be from an earlier one",
                  .remedy = "export to another name or folder, delete the file, or use butai render --overwrite"});
}

Result<> Clip::save(const std::string& path, ByteView content) const {
  if (Result<> allowed = mayReplace(path); !allowed) return allowed;
  if (path == output.named && output.format != Format::Sheet) return writeFile(path, content);
  return writeFile(path, withSignature(content, output.format, signatureKey(output, path)));
}

}  // namespace butai::tool
