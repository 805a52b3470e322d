#include "pack/web_assets.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "common/command_line.hpp"
#include "common/folders.hpp"
#include "pack/font_subset.hpp"
#include "pack/references.hpp"

namespace butai::tool {
namespace {

void addWebFont(WebData& data, const std::string& file, ByteView font, FetchTime time,
                const std::optional<Letters>& letters) {
  const std::string wholeFile = "whole/" + file;
  const std::optional<Bytes> subset = letters ? fontSubset(font, *letters, '/' + wholeFile) : std::nullopt;
  data.add(file, subset ? ByteView(*subset) : font, time);
  if (!subset) return;
  data.add(wholeFile, font, FetchTime::Never);
  valueOrThrow(
      printResult(fmt::format("Cut {} down from {} to {} KiB; if its licence forbids that, give --whole-fonts\n",
                              path::fileName(file), font.size() >> 10U, subset->size() >> 10U)));
}

void requireUtf8Name(std::string_view name, const std::string& file) {
  if (firstNonUtf8Line(name) == 0) return;
  throw Failure(
      {.code = ErrorCode::Unsupported, .file = file, .cause = "the name is not UTF-8", .remedy = "rename it"});
}

}  // namespace

WebData webAssets(const std::string& folder, const archive::Contents& contents,
                  const std::vector<std::string>& fallbackFonts, const std::optional<Letters>& letters) {
  WebData data;
  std::set<std::string_view> fontNames;
  for (const std::string& file : fallbackFonts) {
    const std::string_view name = path::fileName(file);
    requireUtf8Name(name, file);
    const Bytes font = valueOrThrow(diskFiles().read(file));
    // The system's fonts are found by their endings, and ranked by their names.
    if (!isUsableFont(font) || !hasExtensionAmong(name, ".ttf .otf .ttc .otc ")) {
      throw Failure(
          {.code = ErrorCode::Unsupported, .file = file, .cause = "not a usable .ttf, .otf, .ttc or .otc font"});
    }
    if (!fontNames.insert(name).second) {
      throw Failure({.code = ErrorCode::InvalidArgument, .file = file, .cause = "another fallback font has this name"});
    }
    addWebFont(data, path::join("usr/share/fonts", name), font, FetchTime::Start, letters);
  }
  for (const auto& [name, file] : contents) {
    requireUtf8Name(name, file);
    const Bytes content = valueOrThrow(diskFiles().read(file));
    if (isUsableFont(content)) {
      addWebFont(data, "assets/" + name, content, FetchTime::Idle, letters);
      continue;
    }
    std::set<std::string> references;
    for (const std::string& reference : referencesOf(folder, name, content)) references.insert("assets/" + reference);
    data.add("assets/" + name, content, FetchTime::Idle, std::move(references));
  }
  return data;
}

}  // namespace butai::tool
