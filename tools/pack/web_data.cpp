#include "pack/web_data.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <new>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <zlib.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/path.hpp"
#include "butai/json/internal/reader.hpp"
#include "butai/json/internal/writer.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

constexpr std::string_view kManifestFormat = "butai-assets";
constexpr int kManifestVersion = 1;
constexpr std::string_view kPartEnding = ".bin";
constexpr std::size_t kPartNameDigits = 16;
/// Some hosts take no more than 1,000 files for a game.
constexpr std::size_t kMostParts = 500;
/// About what arrives in the time that it takes to ask.
constexpr std::size_t kUsualPartBytes = std::size_t{64} << 10;

using NamedFile = std::pair<const std::string, WebData::File>;
using WebPart = std::vector<const NamedFile*>;

/// Small files share parts of up to `limit` bytes, so that those of a rig or a map mostly come together.
std::vector<WebPart> groupedIntoParts(const std::map<std::string, WebData::File>& files, std::size_t limit) {
  struct OpenPart {
    std::size_t index, size;
  };
  std::vector<WebPart> parts;
  std::map<std::pair<FetchTime, std::string>, OpenPart> open;
  for (const NamedFile& named : files) {
    const auto& [name, file] = named;
    if (file.packed.size() > limit / 4) {
      parts.push_back({&named});
      continue;
    }
    // Folders stay apart, so that a change in one leaves the others in players' caches, unless there are too many.
    const std::string folder = limit == kUsualPartBytes ? path::folder(name) : "";
    OpenPart& part = open.try_emplace({file.time, folder}, OpenPart{0, limit}).first->second;
    if (part.size + file.packed.size() > limit) {
      part = {parts.size(), 0};
      parts.emplace_back();
    }
    parts[part.index].push_back(&named);
    part.size += file.packed.size();
  }
  return parts;
}

void prepareDataFolder(const std::string& folder) {
  std::error_code problem;
  std::filesystem::create_directories(path::toNative(folder), problem);
  if (problem) {
    throw Failure(
        {.code = ErrorCode::WriteFailed, .file = folder, .cause = "cannot make this folder: " + problem.message()});
  }
  const std::string manifest = path::join(folder, WebData::kManifest);
  if (!isTaken(manifest)) return;
  const Result<Bytes> earlier = diskFiles().read(manifest);
  if (earlier && json::mentionsKey(asText(*earlier), "format", fmt::format("\"{}\"", kManifestFormat))) return;
  throw Failure({.code = ErrorCode::WriteFailed,
                 .file = manifest,
                 .cause = "butai pack did not write this, so it was left as it is",
                 .remedy = "name another folder"});
}

void describeFiles(json::Writer& out, const WebPart& part, const std::map<std::string_view, std::size_t>& partOf) {
  out.key("files").beginArray();
  for (const NamedFile* named : part) {
    const auto& [name, file] = *named;
    std::set<std::size_t> needed;
    for (const std::string& reference : file.references) {
      if (const auto found = partOf.find(reference); found != partOf.end()) needed.insert(found->second);
    }
    needed.erase(partOf.at(name));
    out.beginObject().member("path", name).member("size", file.size).member("packed", file.packed.size());
    if (!needed.empty()) out.array("needs", needed);
    out.endObject();
  }
  out.endArray();
}

}  // namespace

bool WebData::isOwnFile(std::string_view name) {
  return name == kManifest ||
         (name.find_first_not_of("0123456789abcdef") == kPartNameDigits && name.substr(kPartNameDigits) == kPartEnding);
}

void WebData::add(const std::string& path, ByteView content, FetchTime time, std::set<std::string> references) {
  const auto size = static_cast<uLong>(content.size());
  uLongf packedSize = compressBound(size);
  Bytes packed(packedSize);
  if (compress(packed.data(), &packedSize, content.data(), size) != Z_OK) throw std::bad_alloc();
  packed.resize(packedSize);
  packed.shrink_to_fit();
  files_.insert_or_assign(path, File{std::move(packed), content.size(), time, std::move(references)});
}

void WebData::write(const std::string& folder) const {
  std::size_t limit = kUsualPartBytes;
  std::vector<WebPart> parts = groupedIntoParts(files_, limit);
  while (parts.size() > kMostParts) parts = groupedIntoParts(files_, limit *= 2);
  std::map<std::string_view, std::size_t> partOf;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const NamedFile* named : parts[i]) partOf[named->first] = i;
  }

  prepareDataFolder(folder);
  std::set<std::string> written = {std::string(kManifest)};
  json::Writer out;
  out.beginObject().member("format", kManifestFormat).member("version", kManifestVersion).key("parts").beginArray();
  for (const WebPart& part : parts) {
    Bytes content;
    for (const NamedFile* named : part)
      content.insert(content.end(), named->second.packed.begin(), named->second.packed.end());
    const uLong checksum = adler32_z(1, content.data(), content.size());
    const std::string name =
        fmt::format("{:08x}{:08x}{}", crc32_z(0, content.data(), content.size()), checksum, kPartEnding);
    const std::string file = path::join(folder, name);
    if (diskFiles().read(file) != content) valueOrThrow(writeFile(file, content));
    written.insert(name);
    const FetchTime time = part.front()->second.time;
    constexpr std::array kTimes = {"start", "idle", "never"};
    out.beginObject()
        .member("name", name)
        .member("adler32", checksum)
        .member("fetch", kTimes.at(static_cast<std::size_t>(time)));
    describeFiles(out, part, partOf);
    out.endObject();
  }
  valueOrThrow(writeFile(path::join(folder, kManifest), asBytes(out.endArray().endObject().text() + '\n')));

  for (const std::string& name : diskFiles().list(folder)) {
    std::error_code harmless;
    if (isOwnFile(name) && !written.contains(name))
      std::filesystem::remove(path::toNative(path::join(folder, name)), harmless);
  }
}

}  // namespace butai::tool
