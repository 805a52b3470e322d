#include "view/viewer_state.hpp"

#include <algorithm>

#include "butai/core/path.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

/// More panes than this would be too small to use. Further files are only listed.
constexpr std::size_t kMostOpenedAtOnce = 9;

bool isNamedAsImage(std::string_view file) { return hasExtensionAmong(file, ".png .jpg .jpeg .webp .gif .bmp .tga "); }

/// A file that is damaged past recognition is listed for its name, so that its error can be seen.
bool isWorthListing(const std::string& file) {
  if (hasExtensionAmong(file, ".skel .tmx .tmj .world .gltf .glb .fbx .obj .c3t .c3b .fnt ")) return true;
  return hasExtensionAmong(file, ".json .bytes .txt .xml .atlas .plist ") && previewKindOf(file).has_value();
}

bool isRig(const std::string& file) {
  const Result<Bytes> content = isNamedAsImage(file) ? Bytes() : diskFiles().read(file);
  return content && Rig::recognizes(*content);
}

}  // namespace

ViewerState::ViewerState(gfx::Renderer& device, Audio& audio, PreviewOptions options)
    : renderer(&device), audio_(&audio), options_(std::move(options)) {
  options_.interactive = true;
  checkerboard = options_.background && options_.background->a == 0;
  if (!checkerboard) background = options_.background;
}

void ViewerState::forgetArguments() { options_ = {.size = options_.size, .interactive = true}; }

std::size_t ViewerState::list(const std::string& file, std::string label) {
  const auto known =
      std::ranges::find(entries_, path::absolute(file), [](const Entry& entry) { return path::absolute(entry.path); });
  if (known != entries_.end()) return static_cast<std::size_t>(known - entries_.begin());
  entries_.push_back({file, std::move(label)});
  return entries_.size() - 1;
}

void ViewerState::openFolder(const std::string& folder) {
  const FolderListing listing = filesBelow(folder);
  for (const Error& unread : listing.failures) log.add(Log::Tone::Warning, unread.message());
  std::vector<std::size_t> found;
  // Images are nearly always parts of something else.
  for (const bool images : {false, true}) {
    for (const std::string& file : listing.files) {
      if (images ? isNamedAsImage(file) : isWorthListing(file))
        found.push_back(list(file, path::relative(folder, file)));
    }
    if (!found.empty()) break;
  }
  if (found.empty()) {
    log.add(Log::Tone::Warning, folder + ": the folder holds nothing to show");
  } else {
    const auto rig = std::ranges::find_if(found, [this](std::size_t entry) { return isRig(entries_[entry].path); });
    show(rig != found.end() ? *rig : found.front());
  }
}

void ViewerState::open(std::span<const std::string> paths) {
  // A skeleton is often dropped together with its atlas and pages.
  const auto isRigAtlas = [](const std::string& file) { return isNamedAsAtlas(file) && !previewKindOf(file); };
  const auto isPart = [&](const std::string& file) { return isRigAtlas(file) || isNamedAsImage(file); };
  const bool hasWhole = !std::ranges::all_of(paths, isPart);
  const bool hasAtlas = std::ranges::any_of(paths, isNamedAsAtlas);
  for (const std::string& each : paths) {
    if (isFolder(each)) {
      openFolder(each);
    } else if (isRigAtlas(each) && !hasWhole && diskFiles().exists(each)) {
      openFolder(path::folder(path::absolute(each)));
    } else if (!hasAtlas || !isPart(each) || !diskFiles().exists(each)) {
      const std::size_t entry = list(each, std::string(path::fileName(each)));
      if (shown().size() < kMostOpenedAtOnce) show(entry);
    }
  }
}

void ViewerState::show(std::size_t entry) {
  std::unique_ptr<Document>& document = entries_[entry].document;
  if (!document) {
    PreviewOptions options = options_;
    options.file = entries_[entry].path;
    document = std::make_unique<Document>(*renderer, *audio_, log, std::move(options));
  }
  selected = document.get();
}

void ViewerState::showAlone(std::size_t entry) {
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
