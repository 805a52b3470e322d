#include "butai/scene/flipbook.hpp"

#include <algorithm>
#include <cmath>

#include "butai/scene/canvas.hpp"
#include "butai/scene/scene.hpp"

namespace butai {
namespace {

/// Forgives the rounding in a sum of frame times.
constexpr double kFrameTimeSlack = 1e-6;

}  // namespace

Flipbook::Flipbook(Scene& scene, Asset<Texture> picture, Asset<TexturedAtlas> atlas, const Options& options)
    : AnimatedNode(scene),
      picture_(std::move(picture)),
      atlas_(std::move(atlas)),
      version_(picture_.version() + atlas_.version()),
      options_(options),
      givenClip_(options.clip),
      atlasFps_(options.clip.fps) {
  play(options.clip);
  setUpdating(true);
}

Flipbook::Flipbook(Scene& scene, std::string_view file, const Options& options)
    : Flipbook(scene, options.grid ? scene.assets().get<Texture>(file) : Asset<Texture>(),
               options.grid ? Asset<TexturedAtlas>() : scene.assets().get<TexturedAtlas>(file), options) {}

Flipbook::Flipbook(Scene& scene, Asset<Texture> picture, const Options& options)
    : Flipbook(scene, std::move(picture), {}, options) {}

Flipbook::Flipbook(Scene& scene, Asset<TexturedAtlas> atlas, const Options& options)
    : Flipbook(scene, {}, std::move(atlas), options) {}

void Flipbook::define(std::string name, FlipbookClip clip) {
  if (name == name_) name_.clear();  // Or `select` would take the old clip for it.
  clips_.insert_or_assign(std::move(name), std::move(clip));
}

Result<> Flipbook::select(std::string_view name) {
  if (name.empty() || name == name_) return {};
  const auto defined = clips_.find(name);
  return setClip(defined != clips_.end() ? defined->second
                                         : FlipbookClip{.regions = std::string(name), .fps = atlasFps_})
      .map([&] { name_ = name; });
}

void Flipbook::play(std::string_view name) {
  if (const Result<> selected = select(name); !selected) return scene().warn(selected.error());
  rewind();
}

void Flipbook::play(const FlipbookClip& clip) {
  if (const Result<> selected = setClip(clip); !selected) return scene().warn(selected.error());
  name_.clear();
  rewind();
}

void Flipbook::rewind() {
  time_ = 0;
  finished_ = false;
  speed_ = 1;
  cueId_ = 0;
}

Result<> Flipbook::playOnce(const AnimationCue& cue) {
  if (!picture_ && !atlas_) return {};
  return select(cue.name).map([&] {
    rewind();
    speed_ = cue.speed;
    cueId_ = cue.id;
  });
}

std::optional<Flipbook::PlayProgress> Flipbook::progressOn(int /*track*/) const {
  if (loops()) return std::nullopt;
  return PlayProgress{name_, finished_ ? 0 : duration() - time_, speed_, cueId_};
}

void Flipbook::setTimeScale(double scale) {
  if (!(scale >= 0) || std::isinf(scale)) {
    return scene().warn({.code = ErrorCode::InvalidArgument, .cause = "a time scale must be finite, and 0 or more"});
  }
  timeScale_ = std::min(scale, 1000.0);
}

int Flipbook::frame() const {
  if (frames_.empty()) return 0;
  if (finished_) return options_.clip.mode == FlipbookMode::PingPong ? 0 : frameCount() - 1;
  const auto step =
      static_cast<int>(std::upper_bound(ends_.begin(), ends_.end() - 1, time_ + kFrameTimeSlack) - ends_.begin());
  return step < frameCount() ? step : static_cast<int>(ends_.size()) - step;
}

void Flipbook::setFrame(int frame) {
  frame = std::min(frame, frameCount() - 1);
  time_ = frame > 0 ? ends_[static_cast<std::size_t>(frame - 1)] : 0;
  finished_ = false;
}

void Flipbook::advanceAnimations(Seconds elapsed) {
  double seconds = elapsed;
  while (!frames_.empty() && !finished_ && alive()) {
    const double speed = timeScale_ * speed_;
    const double rest = duration() - time_;
    if (!(speed > 0 && seconds * speed >= rest - kFrameTimeSlack)) {
      if (seconds > 0) time_ += seconds * speed;
      return;
    }
    seconds -= std::max(rest, 0.0) / speed;
    finished_ = !loops();
    time_ = 0;
    if (handlers_.empty()) seconds = std::fmod(seconds, duration() / speed);
    handlers_.call(*this);
  }
}

void Flipbook::followAsset() {
  const std::uint32_t version = picture_.version() + atlas_.version();
  if (std::exchange(version_, version) == version) return;
  if (const Result<> remade = setClip(givenClip_); !remade) scene().warn(remade.error());
}

void Flipbook::update(Seconds elapsed) {
  followAsset();
  advanceAnimations(takeRestOfFrame(elapsed));
}

Rect Flipbook::localBounds() const {
  if (frames_.empty()) return {};
  const TextureRegion& shown = frames_[static_cast<std::size_t>(frame())];
  const Vec2 size = options_.size.value_or(shown.size);
  const Vec2 anchor = options_.anchor.on(shown.pivot);
  return {-anchor.x * size.x, -anchor.y * size.y, size.x, size.y};
}

void Flipbook::draw(Canvas& canvas) {
  if (frames_.empty()) return;
  frames_[static_cast<std::size_t>(frame())].draw(canvas, localBounds(), {.blend = options_.blend});
}

}  // namespace butai
