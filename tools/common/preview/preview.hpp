#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "butai/scene/scene.hpp"
#include "common/command_line.hpp"
#include "common/file_kinds.hpp"
#include "common/rig_setup.hpp"

namespace butai {
class TileMap;
}  // namespace butai

namespace butai::tool {

/// What `view` and `render` were asked to show. A kind of file ignores what does not apply to it.
struct PreviewOptions {
  std::string file;
  std::string atlas;
  std::string animation;
  std::vector<std::string> skins;
  std::vector<std::string> clips;
  bool placeholders = false;
  std::optional<bool> premultiplied;
  std::optional<double> time;
  std::optional<IVec2> size;
  std::optional<Color> background;
  std::optional<double> scale;
  std::optional<RigSetup> rigSetup;  ///< Takes the place of the choices that a rig gets by default.
  bool wholeClip = false;            ///< True when an animation is exported, from `time` on.
  bool interactive = false;          ///< True for `view`, which wants something to move even if no animation was named.
};

/// One file, put in a scene. `view` and `render` know files only through this. The defaults suit a still 2D picture
/// seen through the scene's camera. Load through the scene's Assets, and `view` reloads on save.
class Preview {
 public:
  explicit Preview(Scene& scene) : scene_(&scene) {}
  virtual ~Preview() = default;

  /// The part of the root layer that shows it whole, over all of the present animation.
  [[nodiscard]] virtual Rect bounds() const = 0;
  /// The picture's size when none is asked for: by default, a pixel for each unit of `bounds`.
  [[nodiscard]] virtual IVec2 naturalSize() const;
  /// The background when none is asked for: by default transparent in a picture, and grey in a window.
  [[nodiscard]] virtual std::optional<Color> background() const { return std::nullopt; }
  /// The moment that a picture shows when none is asked for.
  [[nodiscard]] virtual Seconds stillTime() const { return 0; }
  /// How many pixels a side an export should draw for each that it keeps, once the camera is set.
  [[nodiscard]] virtual int oversampling() const { return 1; }
  /// The length of the present animation; 0 if there is none.
  [[nodiscard]] virtual Seconds duration() const { return 0; }

  [[nodiscard]] virtual std::vector<std::string> animations() const { return {}; }
  /// The present one; empty for none, as for `play`.
  [[nodiscard]] virtual std::string animation() const { return {}; }
  virtual void play(const std::string& /*animation*/, bool /*fades*/) {}
  /// The moment of the present animation that shows.
  [[nodiscard]] virtual Seconds time() const { return 0; }
  virtual void seek(Seconds /*time*/) {}
  /// Writes what the user has changed into options, which then open the file as it is now.
  virtual void describe(PreviewOptions& options) const { options.animation = animation(); }

  /// The maps that it shows.
  [[nodiscard]] virtual std::vector<Ref<TileMap>> maps() const { return {}; }

  /// Rises with each good reload, after which `view` calls `reloaded`.
  [[nodiscard]] std::uint32_t version() const { return loadState_().first; }
  virtual void reloaded() {}
  /// Why the latest save did not load, or null.
  [[nodiscard]] const Error* reloadError() const { return loadState_().second; }

  /// Points the camera so that `bounds`, or another area, fills the screen.
  virtual void fit() { lookAt(bounds()); }
  void lookAt(const Rect& area);
  /// Moves the view with the mouse, by logical pixels.
  virtual void drag(Vec2 motion);
  /// Enlarges the view about a point of the screen.
  virtual void zoom(float factor, Vec2 screenPoint);
  /// Called in each frame of `view`, for keys of its own.
  virtual void handleKeys(const Input& /*input*/) {}
  /// What `view` says about those keys.
  [[nodiscard]] virtual std::string keyHints() const { return {}; }
  /// What the window's title says after the file's name.
  [[nodiscard]] virtual std::string caption() const { return {}; }

 protected:
  [[nodiscard]] Scene& scene() const { return *scene_; }
  /// Each constructor names the asset that it shows.
  template <class T>
  void watchReloads(const Asset<T>& shown) {
    loadState_ = [shown] { return std::pair(shown.version(), shown.error()); };
  }

 private:
  Scene* scene_;
  std::function<std::pair<std::uint32_t, const Error*>()> loadState_;
};

using OpenedPreview = Result<std::unique_ptr<Preview>>;

/// A kind of file that can be shown. kinds.cpp lists them.
struct PreviewKind {
  std::string_view name;  ///< With its article, as in "an image".
  /// Whether the content is meant to be of this kind, even if it is damaged.
  bool (*recognizes)(ByteView content, std::string_view path);
  OpenedPreview (*open)(Scene& scene, const PreviewOptions& options);
};

/// Reads a file and tells its kind.
[[nodiscard]] Result<PreviewKind> previewKindOf(const std::string& file);

/// The arguments that `view` and `render` share.
class PreviewArguments {
 public:
  /// They write into this object.
  [[nodiscard]] std::vector<Option> options();
  /// For the argument that names the file, which is not among them.
  [[nodiscard]] std::string& file() { return given_.file; }
  /// What was given, or a usage error.
  [[nodiscard]] Result<PreviewOptions> checked() const;

 private:
  PreviewOptions given_;
  std::string alpha_;
  std::string size_;
  std::string background_;
};

/// Lets time pass in a scene, in steps of 1/60 s, without drawing.
void advance(Scene& scene, Seconds time);

}  // namespace butai::tool
