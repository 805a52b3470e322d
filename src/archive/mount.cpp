#include "butai/archive/internal/mount.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "butai/archive/archives.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"

namespace butai::archive {
namespace {

constexpr std::string_view kBaseArchive = "assets.pak";

class ArchivesUnderDisk final : public FileSource {
 public:
  ArchivesUnderDisk(std::shared_ptr<const Archives> archives, std::string folder)
      : archives_(std::move(archives)), folder_(std::move(folder)) {}

  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    const std::optional<std::string> name = packedName(file);
    return name ? archives_->read(*name) : diskFiles().read(file);
  }
  [[nodiscard]] bool exists(std::string_view file) const override {
    return packedName(file) || diskFiles().exists(file);
  }
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    return listInBoth(&FileSource::list, folder);
  }
  [[nodiscard]] std::vector<std::string> listFolders(std::string_view folder) const override {
    std::vector<std::string> names = listInBoth(&FileSource::listFolders, folder);
    const bool holdsAssets = path::absolute(folder) == path::folder(folder_);
    return holdsAssets ? united(std::move(names), {std::string(path::fileName(folder_))}) : names;
  }

 private:
  static std::vector<std::string> united(std::vector<std::string> names, const std::vector<std::string>& more) {
    names.insert(names.end(), more.begin(), more.end());
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
  }

  /// What a path is called in the archives, if it lies in their folder.
  [[nodiscard]] std::optional<std::string> nameWithin(std::string_view file) const {
    const std::string whole = path::absolute(file) + '/';
    if (!lowerAscii(whole).starts_with(lowerAscii(folder_) + '/')) return std::nullopt;
    return path::normalized(std::string_view(whole).substr(folder_.size() + 1));
  }

  /// The same for a file that is to be read from them.
  [[nodiscard]] std::optional<std::string> packedName(std::string_view file) const {
    std::optional<std::string> name = nameWithin(file);
    return name && archives_->exists(*name) && !diskFiles().exists(file) ? name : std::nullopt;
  }

  using Lister = std::vector<std::string> (FileSource::*)(std::string_view) const;
  [[nodiscard]] std::vector<std::string> listInBoth(Lister lister, std::string_view folder) const {
    const std::optional<std::string> name = nameWithin(folder);
    return united((diskFiles().*lister)(folder), name ? (*archives_.*lister)(*name) : std::vector<std::string>());
  }

  std::shared_ptr<const Archives> archives_;
  std::string folder_;
};

/// Sorts "patch2" before "patch10", and "patch1" before "patch1.1".
std::string patchOrder(std::string_view file) {
  constexpr std::size_t kDigits = 20;
  const std::string name = lowerAscii(path::stem(file));
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
    if (digits > 0) key.append(kDigits - std::min(digits, kDigits), '0');
    key.append(name, at, std::max<std::size_t>(digits, 1));
    at += std::max<std::size_t>(digits, 1);
  }
  return key;
}

}  // namespace

Result<std::shared_ptr<const FileSource>> mountBeside(const std::string& folder) {
  std::vector<std::string> files = diskFiles().list(folder);
  // macOS leaves a "._" file beside each that it copies to another kind of disk.
  std::erase_if(files,
                [](const std::string& name) { return path::extension(name) != ".pak" || name.starts_with('.'); });
  const auto isBase = [](const std::string& name) { return lowerAscii(name) == kBaseArchive; };
  if (std::ranges::none_of(files, isBase)) return nullptr;
  std::ranges::sort(files, {},
                    [&](const std::string& name) { return std::tuple(!isBase(name), patchOrder(name), name); });
  for (std::string& file : files) file = path::join(folder, file);
  return Archives::open(files).map([&](std::shared_ptr<const Archives> archives) -> std::shared_ptr<const FileSource> {
    return std::make_shared<ArchivesUnderDisk>(std::move(archives), path::join(folder, "assets"));
  });
}

}  // namespace butai::archive
