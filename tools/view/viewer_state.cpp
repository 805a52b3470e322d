#include "view/viewer_state.hpp"

#include <algorithm>

#include "butai/core/path.hpp"
#include "common/folders.hpp"
#include "common/translation.hpp"

namespace butai::tool {
namespace {

/// More panes than this would be too small to use. Further files are only listed.
constexpr std::size_t kMostOpenedAtOnce = 9;

}  // namespace

ViewerState::ViewerState(gfx::Renderer& device, Audio& audio, PreviewOptions options)
    : renderer(&device), audio_(&audio), options_(std::move(options)) {
  options_.interactive = true;
  checkerboard = options_.background && options_.background->a == 0;
  if (!checkerboard) background = options_.background;
}

void ViewerState::forgetArguments() { options_ = {.size = options_.size, .interactive = true}; }

std::size_t ViewerState::list(const std::string& file, std::string label, bool isRig) {
  const auto [known, isNew] = entryOfPath_.try_emplace(path::absolute(file), entries_.size());
  if (isNew) entries_.push_back({file, std::move(label)});
  if (isNew && isRig) rigEntries_.push_back(known->second);
  return known->second;
}

void ViewerState::openFolder(const std::string& folder) {
  scans_.push_back({std::make_unique<FolderScan>(folder), options_});
}

bool ViewerState::takeFindings(OpeningFolder& folder) {
  const FolderScan::Findings found = folder.scan->take();
  for (const Error& unread : found.failures) log.add(Log::Tone::Warning, unread.message());
  for (const FolderScan::File& file : found.files) {
    const std::size_t entry = list(file.path, path::relative(folder.scan->folder(), file.path), file.isRig);
    folder.firstEntry = folder.firstEntry.value_or(entry);
    if (!file.isRig) continue;
    if (++folder.rigCount == 1) show(entry, folder.options);
    if (folder.rigCount == 2 && shown().size() == 1) showsThumbnails = true;
  }
  if (!found.areLast || folder.rigCount > 0) return found.areLast;
  if (folder.firstEntry) {
    show(*folder.firstEntry, folder.options);
  } else {
    log.add(Log::Tone::Warning, tr("{}: the folder holds nothing to show", folder.scan->folder()));
  }
  return true;
}

void ViewerState::followScans() {
  // In turn, so that the list's order does not depend on the threads.
  while (!scans_.empty() && takeFindings(scans_.front())) scans_.pop_front();
}

void ViewerState::finishScanning() {
  for (const OpeningFolder& folder : scans_) folder.scan->wait();
  followScans();
}

void ViewerState::open(std::span<const std::string> paths) {
  // A skeleton is often dropped together with its atlas and pages.
  const auto isRigAtlas = [](const std::string& file) { return isNamedAsAtlas(file) && !previewKindOf(file); };
  const auto isPart = [&](const std::string& file) { return isRigAtlas(file) || isNamedAsImage(file); };
  const bool hasWhole = !std::ranges::all_of(paths, isPart);
  const bool hasAtlas = std::ranges::any_of(paths, isNamedAsAtlas);
  for (const std::string& each : paths) {
    showsThumbnails = false;
    if (isFolder(each)) {
      openFolder(each);
    } else if (isRigAtlas(each) && !hasWhole && diskFiles().exists(each)) {
      openFolder(path::folder(path::absolute(each)));
    } else if (!hasAtlas || !isPart(each) || !diskFiles().exists(each)) {
      const std::size_t entry = list(each, std::string(path::fileName(each)), isRigFile(each));
      if (shown().size() < kMostOpenedAtOnce) show(entry);
    }
  }
}

void ViewerState::show(std::size_t entry) { show(entry, options_); }

void ViewerState::show(std::size_t entry, PreviewOptions options) {
  std::unique_ptr<Document>& document = entries_[entry].document;
  if (!document) {
    options.file = entries_[entry].path;
    document = std::make_unique<Document>(*renderer, *audio_, log, std::move(options));
  }
  selected = document.get();
}

void ViewerState::showAlone(std::size_t entry) {
  showsThumbnails = false;
  show(entry);
  for (std::size_t other = 0; other < entries_.size(); ++other) {
    if (other != entry) entries_[other].document.reset();
  }
}

void ViewerState::hide(std::size_t entry) {
  const bool wasSelected = entries_[entry].document.get() == selected;
  entries_[entry].document.reset();
  if (wasSelected) selected = shown().empty() ? nullptr : shown().front();
}

std::vector<Document*> ViewerState::shown() const {
  std::vector<Document*> documents;
  for (const Entry& entry : entries_) {
    if (entry.document) documents.push_back(entry.document.get());
  }
  return documents;
}

void ViewerState::update(Seconds elapsed) {
  const double played = std::exchange(pendingTime_, 0) + (paused ? 0 : elapsed * speed);
  for (Document* document : shown()) document->update(elapsed, played);
}

void ViewerState::seek(Seconds time) const {
  for (const Document* document : shown()) {
    if (Preview* preview = document->preview()) preview->seek(time);
  }
}

void ViewerState::stepFrames(int frames) {
  paused = true;
  const Preview* preview = selected != nullptr ? selected->preview() : nullptr;
  if (preview == nullptr) return;
  // Steps land on whole frames, where the keys are. Going forward is played, so that events fire and physics moves.
  const double now = preview->time() + pendingTime_;
  const double frame = frames > 0 ? std::floor((now / kViewerFrame) + 0.01) : std::ceil((now / kViewerFrame) - 0.01);
  const double wanted = ((frame + frames) * kViewerFrame) + 1e-6;
  if (frames > 0) {
    pendingTime_ += wanted - now;
  } else {
    seek(wanted >= 0 ? wanted : std::max(preview->duration() + wanted, 0.0));
  }
}

void ViewerState::play(const std::string& animation) const {
  selected->preview()->play(animation, !paused);
  selected->needsFit = selected->isFitted;
}

void ViewerState::playNext(int places) const {
  if (selected == nullptr || selected->preview() == nullptr) return;
  const std::vector<std::string> names = selected->preview()->animations();
  if (names.empty()) {
    selected->preview()->seek(0);
    return;
  }
  const std::ptrdiff_t count = std::ssize(names);
  std::ptrdiff_t place = std::ranges::find(names, selected->preview()->animation()) - names.begin();
  if (place == count && places > 0) place = -1;
  play(names[static_cast<std::size_t>((place + places + count) % count)]);
}

}  // namespace butai::tool
