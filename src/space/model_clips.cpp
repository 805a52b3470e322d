// A Model's clips from further files.

#include "space/model_clips.hpp"

#include <algorithm>

#include "space/model_extras.hpp"
#include "space/model_system.hpp"

namespace butai {
namespace {

constexpr std::size_t kJoinedModelsKept = 32;

bool wasReloaded(const ClipSource& source) { return source.version != source.file.version(); }

bool isSameClipSource(const ClipSource& a, const ClipSource& b) {
  return a.file.get() == b.file.get() && a.name == b.name;
}

}  // namespace

model::Prototype ClipCache::joined(const Asset<TexturedModel>& asset, const std::vector<ClipSource>& sources,
                                   Scene& scene) {
  std::erase_if(entries_, [](const Entry& entry) {
    return entry.version != entry.asset.version() || std::ranges::any_of(entry.sources, wasReloaded);
  });
  const auto known = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.asset->prototype() == asset->prototype() &&
           std::ranges::equal(entry.sources, sources, isSameClipSource);
  });
  if (known != entries_.end()) {
    std::rotate(known, known + 1, entries_.end());
    return entries_.back().result;
  }

  model::Description description = asset->prototype().description();
  const std::size_t ownWarnings = description.warnings.size();
  for (const ClipSource& source : sources) {
    // A file that did not load has had its warning.
    if (!source.file) continue;
    const Result<> added = description.addClips(source.file->description(), source.name);
    if (!added) description.warnings.push_back(added.error());
  }
  for (const Error& warning : std::span(description.warnings).subspan(ownWarnings)) scene.warn(warning);
  const Result<model::Prototype> result = model::Prototype::create(std::move(description));
  if (!result) scene.warn(result.error());
  if (entries_.size() == kJoinedModelsKept) entries_.erase(entries_.begin());
  return entries_.emplace_back(Entry{asset, asset.version(), sources, result.value_or(asset->prototype())}).result;
}

void Model::setClips(const std::vector<ClipFile>& files) {
  if (!alive()) return;
  std::vector<ClipSource> sources;
  sources.reserve(files.size());
  for (const ClipFile& each : files) sources.push_back({each.file.get(scene().assets()), each.name});
  extras().clipSources = std::move(sources);
  takeModel();
}

bool Model::clipFilesChanged() const { return std::ranges::any_of(extras_->clipSources, wasReloaded); }

model::Prototype Model::prototypeWithClips() {
  if (!extras_ || extras_->clipSources.empty()) return model_.prototype();
  for (ClipSource& source : extras_->clipSources) source.version = source.file.version();
  return asset_ ? system_->clips.joined(asset_, extras_->clipSources, scene()) : model_.prototype();
}

}  // namespace butai
