#include "view/document.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/core/path.hpp"
#include "common/translation.hpp"

namespace butai::tool {
namespace {

using CostClock = std::chrono::steady_clock;

std::vector<SeenFile> folderWithFiles(const std::string& folder) {
  std::vector<SeenFile> seen = {SeenFile::at(folder)};
  for (const std::string& name : diskFiles().list(folder)) seen.push_back(SeenFile::at(path::join(folder, name)));
  return seen;
}

void smooth(double& average, CostClock::time_point start) {
  const double taken = Seconds(CostClock::now() - start);
  // A first frame compiles shaders, and must not linger in the average.
  average = average > 0 && average < 10 * taken ? average + ((taken - average) * 0.05) : taken;
}

}  // namespace

Document::Document(gfx::Renderer& renderer, Audio& audio, Log& log, PreviewOptions options)
    : audio_(&audio),
      log_(&log),
      options_(std::move(options)),
      assets_(renderer, {.hotReload = true, .onWarning = [&log](const Error& warning) {
                           log.add(Log::Tone::Warning, warning.message());
                           std::fprintf(stderr, "butai: warning: %s\n", warning.message().c_str());
                         }}) {
  open();
}

void Document::open() {
  folder_ = watcher_.watch(folderWithFiles(path::folder(options_.file)), false);
  assets_.freeUnused();
  Result<std::unique_ptr<PreviewScene>> opened = PreviewScene::open(assets_, options_, audio_);
  if (!opened) {
    failure_ = opened.error();
    return;
  }
  previewScene_ = std::move(*opened);
  previewScene_->setScreenSize(glm::max(area.size(), 1.0F));
  version_ = preview()->version();
  advance(previewScene_->scene(), options_.time.value_or(0));
  if (rig() != nullptr) rig()->character().onEvent([this](const TrackEvent& event) { logEvent(event); });
}

void Document::openWithPlaceholders() {
  options_.placeholders = true;
  if (!previewScene_) open();
}

void Document::logEvent(const TrackEvent& event) const {
  const std::array verbs = {tr("starts"), tr("is interrupted"), tr("completes"), tr("ends")};
  // The clock tells one loop's lines from the next's.
  const std::string source =
      fmt::format("[{:.2f}]  {}", double{previewScene_->scene().time()}, path::stem(options_.file));
  if (event.type != TrackEvent::Type::User) {
    if (!log_->logsTrackEvents || event.type == TrackEvent::Type::Dispose || event.animation.empty()) return;
    log_->add(Log::Tone::Quiet, tr("{}, track {}: {} {}", source, event.track, event.animation,
                                   verbs[static_cast<std::size_t>(event.type)]));
    return;
  }
  std::string text = tr("{}, {} at {:.2f} s:  {}", source, event.animation, double{event.time}, event.name);
  if (event.intValue != 0) text += fmt::format("   int {}", event.intValue);
  if (event.floatValue != 0) text += fmt::format("   float {}", event.floatValue);
  if (!event.stringValue.empty()) text += fmt::format("   \"{}\"", event.stringValue);
  if (!event.audio.empty()) text += fmt::format("   ({})", event.audio);
  log_->add(Log::Tone::Event, std::move(text));
}

const Error* Document::error() const { return previewScene_ ? preview()->reloadError() : &failure_; }

void Document::update(Seconds real, Seconds played) {
  if (!previewScene_) {
    watcher_.update(real);
    if (folder_->changed) open();
    return;
  }
  assets_.update(real);
  Scene& scene = previewScene_->scene();
  if (std::exchange(version_, preview()->version()) != preview()->version()) {
    scene.update(0);
    preview()->reloaded();
    log_->add(Log::Tone::Quiet, tr("Reloaded {}", path::fileName(options_.file)));
  }
  scene.routePointers();
  const CostClock::time_point start = CostClock::now();
  scene.update(played);
  smooth(updateTime, start);
  previewScene_->input().endFrame();
}

void Document::draw(gfx::Renderer& renderer) {
  if (!previewScene_) return;
  renderer.beginFrame(target, previewScene_->scene().time());
  const CostClock::time_point start = CostClock::now();
  previewScene_->scene().draw(renderer);
  renderer.flush();
  smooth(drawTime, start);
  drawing = renderer.stats();
}

}  // namespace butai::tool
