#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "butai/core/option_values.hpp"
#include "butai/scene/animated_node.hpp"
#include "butai/scene/handlers.hpp"
#include "butai/scene/sheet.hpp"

namespace butai {

/// How a picture is cut into frames, which are numbered from 0 along each row. Give `count`, `cell` or both.
struct FlipbookGrid {
  IVec2 count{0, 0};  ///< Columns and rows.
  IVec2 cell{0, 0};   ///< In pixels, as are the next two.
  int margin = 0;     ///< Around the whole grid.
  int spacing = 0;    ///< Between cells.
};

/// Which frames are shown, and for how long.
struct FlipbookClip {
  /// In a sheet or an atlas, one of its animations or tags; or the regions with this name and an index, or this name
  /// and a number, as "walk_2" and "walk/10.png" are, by their numbers. Empty is every region.
  std::string regions = {};
  std::vector<int> frames = {};           ///< Places in the grid or among those regions. Empty is all of them.
  std::optional<double> fps = {};         ///< None is each frame's duration in its sheet, or else 12.
  std::vector<Seconds> times = {};        ///< Of the clip's first frames; the others take 1 / `fps`.
  std::optional<FlipbookMode> mode = {};  ///< None is what the sheet's tag says, or else `Loop`.
};

/// How a Flipbook is cut and shown.
struct FlipbookOptions {
  std::optional<FlipbookGrid> grid = {};          ///< With one, a file is a picture; with none, a sheet or an atlas.
  FlipbookClip clip = {};                         ///< What it plays at first.
  OptionalNumbers<Vec2> size = {};                ///< None is each frame's own, with what an atlas has trimmed.
  PictureAnchor anchor = PictureAnchor::pivot();  ///< By default, each frame's pivot or else its middle.
  Blend blend = Blend::Normal;
};

/// A picture that changes frame by frame. It draws nothing while its file is missing.
class Flipbook : public AnimatedNode {
 public:
  using Options = FlipbookOptions;

  /// From a picture that `grid` cuts up, or from a sheet or an atlas.
  Flipbook(Scene& scene, std::string_view file, const Options& options = {});
  Flipbook(Scene& scene, Asset<Texture> picture, const Options& options = {});
  Flipbook(Scene& scene, Asset<TexturedAtlas> atlas, const Options& options = {});

  /// Names a clip, for `play` and `animate`. A sheet's own names need none: they play at the first clip's `fps`.
  void define(std::string name, FlipbookClip clip);
  /// Starts a clip from its first frame. An unknown name is a warning, and changes nothing.
  void play(std::string_view name);
  void play(const FlipbookClip& clip);
  /// The name that was last played; empty for a clip with none.
  [[nodiscard]] const std::string& current() const { return name_; }

  /// Adds a handler for the end of each pass. It may do anything, and a clip that it plays starts at that very moment.
  void onComplete(std::function<void()> handler) { handlers_.add(*this, std::move(handler)); }
  /// Whether a clip that plays once has ended.
  [[nodiscard]] bool finished() const { return finished_; }

  /// The speed, up to 1000. 0 pauses it, and less is refused with a warning.
  [[nodiscard]] double timeScale() const final { return timeScale_; }
  void setTimeScale(double scale);

  /// Places in the clip.
  [[nodiscard]] int frame() const;
  void setFrame(int frame);
  [[nodiscard]] int frameCount() const { return static_cast<int>(frames_.size()); }
  /// Of one pass.
  [[nodiscard]] Seconds duration() const { return ends_.empty() ? 0 : ends_.back(); }

  [[nodiscard]] Rect localBounds() const override;

 protected:
  void update(Seconds elapsed) override;
  void removed() override { handlers_.clear(); }
  void draw(Canvas& canvas) override;
  void setAnimationSpeed(int /*track*/, double speed) override { speed_ = speed; }

 private:
  Flipbook(Scene& scene, Asset<Texture> picture, Asset<TexturedAtlas> atlas, const Options& options);
  [[nodiscard]] Result<> select(std::string_view name);
  [[nodiscard]] Result<std::vector<TextureRegion>> gridFrames() const;
  [[nodiscard]] Error unknownClip(std::string_view name) const;
  /// Makes a clip the present one, and keeps the time. After a failure nothing has changed.
  [[nodiscard]] Result<> setClip(const FlipbookClip& clip);
  void rewind();
  void followAsset() final;
  void advanceAnimations(Seconds elapsed) final;
  /// An empty name is the present clip.
  Result<> playOnce(const AnimationCue& cue) final;
  [[nodiscard]] std::optional<PlayProgress> progressOn(int track) const final;
  [[nodiscard]] bool loops() const { return cueId_ == 0 && options_.clip.mode != FlipbookMode::Once; }

  Asset<Texture> picture_;
  Asset<TexturedAtlas> atlas_;
  std::uint32_t version_;
  Options options_;         ///< Its clip is the present one, with its mode filled in.
  FlipbookClip givenClip_;  ///< That clip as it was given, for a reloaded sheet to fill in anew.
  std::optional<double> atlasFps_;
  std::map<std::string, FlipbookClip, std::less<>> clips_;
  detail::Handlers<> handlers_;
  std::string name_;
  std::vector<TextureRegion> frames_;
  std::vector<double> ends_;  ///< When each step of a pass ends. Ping-pong has steps back as well.
  double time_ = 0;           ///< Within the pass.
  double timeScale_ = 1;
  double speed_ = 1;         ///< Of the action that plays the clip.
  std::uint64_t cueId_ = 0;  ///< Not 0 if `animate` plays the clip, which is then for one pass.
  bool finished_ = false;
};

}  // namespace butai
