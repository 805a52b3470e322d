#include "rig/load/atlas_choice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "rig/data/sort.hpp"
#include "rig/load/regions.hpp"

namespace butai::rig {
namespace {

constexpr std::array<std::string_view, 3> kAtlasEndings = {".atlas", ".atlas.txt", ".atlas.bytes"};
constexpr std::array<std::string_view, 4> kSkeletonEndings = {".json", ".skel", ".skel.bytes", ".json.txt"};
constexpr std::string_view kWordBreaks = "-_ .@";
/// Of the atlases that have a skeleton of their name, which are seldom the one.
constexpr std::size_t kMostOwnedTried = 16;

/// A file's name without its extension, and without the second one that Unity projects add.
std::string_view baseName(std::string_view file) {
  const std::string extension = path::extension(file);
  return path::stem(extension == ".bytes" || extension == ".txt" ? path::stem(file) : file);
}

/// The editor's examples call the premultiplied twin of "hero.atlas" "hero-pma.atlas".
std::string_view withoutPma(std::string_view base) {
  return base.ends_with("-pma") ? base.substr(0, base.size() - 4) : base;
}

std::string firstWord(std::string_view base) {
  return lowerAscii(base.substr(0, std::min(base.find_first_of(kWordBreaks), base.find_first_of("0123456789", 1))));
}

/// A skeleton records the size of each image. Packing may scale it, but keeps its proportions.
bool hasOtherProportions(const UnboundRig& rig, const Atlas& atlas) {
  const RegionIndex regions(atlas);
  std::map<const AtlasRegion*, bool> fitsSome;
  for (const ImageRequest& request : rig.images) {
    const AtlasRegion* region = regions.find(request.path);
    if (region == nullptr || !(request.size.x > 0 && request.size.y > 0)) continue;
    const Vec2 packed(region->originalSize);
    const float wide = packed.x * request.size.y, tall = packed.y * request.size.x;
    // Scaling rounds each side to a pixel.
    fitsSome[region] |= std::abs(wide - tall) <= (0.05F * std::max(wide, tall)) + request.size.x + request.size.y;
  }
  return 2 * std::ranges::count_if(fitsSome, [](const auto& each) { return !each.second; }) > std::ssize(fitsSome);
}

class AtlasChooser {
 public:
  AtlasChooser(UnboundRig& rig, const FileSource& files, const SkeletonReader& readSkeleton)
      : rig_(rig),
        files_(files),
        readSkeleton_(readSkeleton),
        folder_(path::folder(rig.data->path)),
        base_(baseName(rig.data->path)) {}

  /// Names are guessed first, since listing a folder of n skeletons for each of them would take quadratic time, and
  /// not every source can list its files.
  ChosenAtlas choose() && {
    if (tryNamed(base_)) return take();
    if (!best_ && tryShortenedNames()) return take();
    for (const std::string& name : listedByLikeness()) {
      // An atlas of the skeleton's own name is the one, even if it lacks regions.
      if (!isOwn(name) && best_ && isOwn(best_->path)) break;
      if (isOwn(name) ? tryAtlas(name) : tryOthers(name)) break;
    }
    if (best_) return take();
    if (rig_.images.empty()) return {};
    throw Failure({.code = ErrorCode::NotFound,
                   .cause = refusal_.empty() ? "there is no atlas beside it"
                                             : "there is no atlas of its name beside it, and " + refusal_,
                   .remedy = fmt::format("put {}.atlas in the same folder, or name the atlas with RigOptions::atlas or "
                                         "--atlas",
                                         base_)});
  }

 private:
  struct Candidate {
    std::string path;
    Result<Atlas> atlas;
    std::size_t missing = 0;  ///< The most, if it cannot be read.
    bool doubtful = false;
  };

  [[nodiscard]] bool isOwn(std::string_view atlas) const { return lowerAscii(baseName(atlas)) == lowerAscii(base_); }

  bool tryNamed(std::string_view base) {
    return std::ranges::any_of(kAtlasEndings, [&](std::string_view ending) {
      const std::string name = fmt::format("{}{}", base, ending);
      return files_.exists(path::join(folder_, name)) && tryAtlas(name);
    });
  }

  /// "hero-pro.json" goes with "hero.atlas".
  bool tryShortenedNames() {
    for (std::string_view base = base_; !base.empty();) {
      if ((base != base_ && tryNamed(base)) || tryNamed(fmt::format("{}-pma", base))) return true;
      const std::size_t lastBreak = base.find_last_of(kWordBreaks);
      base = base.substr(0, lastBreak == std::string_view::npos ? 0 : lastBreak);
    }
    return false;
  }

  [[nodiscard]] std::vector<std::string> listedByLikeness() const {
    const std::string wanted = lowerAscii(base_);
    std::vector<std::tuple<bool, std::ptrdiff_t, std::size_t, std::string>> ranked;
    for (std::string& name : files_.list(folder_)) {
      const std::string lower = lowerAscii(name);
      if (std::ranges::none_of(kAtlasEndings, [&](std::string_view end) { return lower.ends_with(end); })) continue;
      const std::string_view base = baseName(lower);
      const std::ptrdiff_t shared = std::ranges::mismatch(base, wanted).in1 - base.begin();
      ranked.emplace_back(!wanted.starts_with(base), -shared, base.size(), std::move(name));
    }
    sortBy(ranked);
    std::vector<std::string> names;
    names.reserve(ranked.size());
    for (auto& each : ranked) names.push_back(std::move(std::get<std::string>(each)));
    return names;
  }

  /// None if it has been tried.
  std::optional<Candidate> read(const std::string& name) {
    if (!tried_.insert(lowerAscii(name)).second) return std::nullopt;
    Candidate candidate = {.path = path::join(folder_, name)};
    candidate.atlas = Atlas::load(candidate.path, files_);
    candidate.missing = candidate.atlas ? bindRegions(rig_, *candidate.atlas).size() : SIZE_MAX;
    return candidate;
  }

  /// Keeps the best so far, and returns whether that has every region.
  bool keep(Candidate candidate) {
    const bool whole = candidate.missing == 0;
    if (whole && best_ && isOwn(best_->path)) stale_ = best_->path;
    if (!best_ || candidate.missing < best_->missing || (isOwn(candidate.path) && !isOwn(best_->path)))
      best_ = std::move(candidate);
    return whole;
  }

  bool tryAtlas(const std::string& name) {
    std::optional<Candidate> candidate = read(name);
    return candidate && keep(std::move(*candidate));
  }

  /// Tries an atlas whose name does not vouch for it. Characters often give their images the same names.
  bool tryOthers(const std::string& name) {
    if (rig_.images.empty()) return false;
    const std::string_view base = withoutPma(baseName(name));
    const std::optional<std::string> owner = skeletonNamed(base);
    std::optional<Candidate> candidate = owner && ++ownedTried_ > kMostOwnedTried ? std::nullopt : read(name);
    if (!candidate) return false;
    // "skeleton" is what the editor calls one that was never renamed.
    const bool akin = firstWord(base) == firstWord(base_) || base_ == "skeleton";
    candidate->doubtful = !akin || owner;
    if (!candidate->atlas) return !owner && keep(std::move(*candidate));
    if (owner && !akin && !isPackedForBoth(*candidate, *owner))
      return turnDown(fmt::format("{} belongs to {}", name, path::fileName(*owner)));
    if (candidate->doubtful && hasOtherProportions(rig_, *candidate->atlas))
      return turnDown(fmt::format("the images in {} have other proportions than its own", name));
    return keep(std::move(*candidate));
  }

  bool turnDown(std::string reason) {
    if (refusal_.empty()) refusal_ = std::move(reason);
    return false;
  }

  [[nodiscard]] std::optional<std::string> skeletonNamed(std::string_view base) const {
    for (const std::string_view ending : kSkeletonEndings) {
      std::string file = path::join(folder_, fmt::format("{}{}", base, ending));
      if (files_.exists(file)) return file;
    }
    return std::nullopt;
  }

  /// A project of several skeletons exports one atlas, often under the name of one of them. It then holds images
  /// that only the others use.
  [[nodiscard]] bool isPackedForBoth(const Candidate& candidate, const std::string& ownerPath) const {
    const std::optional<UnboundRig> owner = readSkeleton_(ownerPath);
    if (!owner) return true;
    std::set<std::string_view> owned;
    for (const ImageRequest& request : owner->images) owned.insert(request.path);
    return candidate.missing == 0 &&
           std::ranges::any_of(rig_.images, [&](const ImageRequest& request) { return !owned.contains(request.path); });
  }

  ChosenAtlas take() {
    Candidate chosen = std::move(best_).value();
    std::vector<Error>& warnings = rig_.data->warnings;
    if (!stale_.empty()) {
      warnings.push_back({.file = stale_,
                          .cause = fmt::format("it does not fit {}, so {} is used", path::fileName(rig_.data->path),
                                               path::fileName(chosen.path)),
                          .remedy = "delete it, if it is left from an earlier export"});
    }
    if (chosen.doubtful) {
      warnings.push_back(
          {.code = ErrorCode::NotFound,
           .cause = fmt::format("there is no atlas of its name beside it, so {} is used", path::fileName(chosen.path)),
           .remedy = "if that is right, name it with RigOptions::atlas"});
    }
    return {std::move(chosen.path), valueOrThrow(std::move(chosen.atlas))};
  }

  UnboundRig& rig_;
  const FileSource& files_;
  const SkeletonReader& readSkeleton_;
  std::string folder_, base_;
  std::set<std::string> tried_;
  std::size_t ownedTried_ = 0;
  std::optional<Candidate> best_;
  std::string stale_, refusal_;
};

}  // namespace

ChosenAtlas chooseAtlas(UnboundRig& rig, const FileSource& files, const SkeletonReader& readSkeleton) {
  return AtlasChooser(rig, files, readSkeleton).choose();
}

}  // namespace butai::rig
