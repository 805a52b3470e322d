#include "view/folder_scan.hpp"

#include <utility>

#include "butai/rig/rig.hpp"
#include "common/folders.hpp"
#include "common/preview/preview.hpp"

namespace butai::tool {
namespace {

constexpr std::string_view kVagueExtensions = ".json .bytes .txt .xml .atlas .plist ";

bool isOtherWorthListing(const std::string& file) {
  if (hasExtensionAmong(file, ".tmx .tmj .world .gltf .glb .fbx .obj .c3t .c3b .fnt ")) return true;
  return hasExtensionAmong(file, kVagueExtensions) && previewKindOf(file).has_value();
}

}  // namespace

bool isNamedAsImage(std::string_view file) { return hasExtensionAmong(file, ".png .jpg .jpeg .webp .gif .bmp .tga "); }

bool isRigFile(const std::string& file) {
  if (hasExtensionAmong(file, ".skel ")) return true;
  const Result<Bytes> content = hasExtensionAmong(file, kVagueExtensions) ? diskFiles().read(file) : Bytes();
  return content && Rig::recognizes(*content);
}

FolderScan::FolderScan(std::string folder)
    : folder_(std::move(folder)), task_(std::async(std::launch::async, [this] { scan(); })) {}

void FolderScan::scan() {
  FolderListing listing = filesBelow(folder_);
  std::vector<File> images;
  bool hasOthers = false;
  for (const std::string& file : listing.files) {
    if (isCancelled_) return;
    if (isNamedAsImage(file)) images.push_back({file, false});
    const bool isRig = isRigFile(file);
    if (!isRig && !isOtherWorthListing(file)) continue;
    hasOthers = true;
    const std::scoped_lock lock(mutex_);
    findings_.files.push_back({file, isRig});
  }
  const std::scoped_lock lock(mutex_);
  // Images are nearly always parts of something else.
  if (!hasOthers) findings_.files = std::move(images);
  findings_.failures = std::move(listing.failures);
  findings_.areLast = true;
}

FolderScan::Findings FolderScan::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(findings_, {});
}

}  // namespace butai::tool
