// The problems of a Spine skeleton.

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/path.hpp"
#include "butai/rig/rig.hpp"
#include "check/checker.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

/// Lists a folder's atlases once, however many skeletons in it look for theirs.
class AtlasListingFiles final : public FileSource {
 public:
  explicit AtlasListingFiles(Checker& checker) : checker_(checker) {}

  [[nodiscard]] Result<Bytes> read(std::string_view path) const override { return checker_.files.read(path); }
  [[nodiscard]] bool exists(std::string_view path) const override { return checker_.files.exists(path); }
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    const auto [listing, isNew] = checker_.atlasesByFolder.try_emplace(std::string(folder));
    if (isNew) std::ranges::copy_if(checker_.files.list(folder), std::back_inserter(listing->second), isNamedAsAtlas);
    return listing->second;
  }

 private:
  Checker& checker_;
};

/// Looks where `Character::playEventAudio` does. A game need not play them, so a missing one is no error.
void checkEventSounds(Checker& checker, const Rig& rig) {
  const std::string beside = path::folder(rig.path());
  const std::array folders = {beside, path::join(beside, "audio"), path::join(beside, "../audio"), checker.root};
  for (const EventInfo& event : rig.events()) {
    const auto holds = [&](const std::string& folder) { return checker.files.exists(path::join(folder, event.audio)); };
    if (event.audio.empty() || std::ranges::any_of(folders, holds)) continue;
    checker.warning({.code = ErrorCode::NotFound,
                     .file = rig.path(),
                     .place = fmt::format("event \"{}\"", event.name),
                     .cause = fmt::format("its sound \"{}\" is missing", event.audio),
                     .remedy = "put it beside the skeleton, or in a folder named audio"});
  }
  checker.reportLetterCase(rig.path());
}

}  // namespace

void checkRig(Checker& checker, const std::string& path) {
  const AtlasListingFiles files(checker);
  const Result<Rig> rig = Rig::load(path, {.allowMissingRegions = true, .files = &files});
  checker.files.misspelt.clear();  // They are the atlas's.
  if (!checker.passes(rig)) return;
  for (const Error& warning : rig->warnings()) {
    if (warning.code == ErrorCode::NotFound && warning.file == rig->atlasPath()) {
      checker.error(warning, "missing-region");
    } else {
      checker.warning(warning);
    }
  }
  checkEventSounds(checker, *rig);
  checkClipping(checker, *rig);
  const std::string atlas = checker.files.spelling(rig->atlasPath());
  if (!atlas.empty() && checker.firstVisit(atlas)) checkAtlas(checker, atlas);
}

}  // namespace butai::tool
