#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "butai/app/app.hpp"
#include "command_line.hpp"

namespace butai::tool {

/// What `view` and `render` were asked to show. A kind of file ignores what does not apply to it.
struct PreviewOptions {
  std::string file;
  std::string atlas;
  std::string animation;
  std::vector<std::string> skins;
  bool placeholders = false;
  std::optional<bool> premultiplied;
  std::optional<double> time;
  std::optional<IVec2> size;
  std::optional<Color> background;
  bool interactive = false;  ///< True for `view`, which wants something to move even if no animation was named.
};

/// One file, put on a stage. `view` and `render` know files only through this. The defaults suit a still 2D picture
/// seen through the stage's camera. Load through the stage's Assets, and `view` reloads on save.
class Preview {
 public:
  explicit Preview(Stage& stage) : stage_(&stage) {}
  virtual ~Preview() = default;

  /// The part of the root layer that shows it whole, over all of the present animation.
  [[nodiscard]] virtual Rect bounds() const = 0;
  /// The picture's size when none is asked for: by default, a pixel for each unit of `bounds`.
  [[nodiscard]] virtual IVec2 naturalSize() const;
  /// The background when none is asked for: by default transparent in a picture, and grey in a window.
  [[nodiscard]] virtual std::optional<Color> background() const { return std::nullopt; }
  /// The moment that a picture shows when none is asked for.
  [[nodiscard]] virtual Seconds stillTime() const { return 0; }
  /// The length of the present animation; 0 if there is none.
  [[nodiscard]] virtual Seconds duration() const { return 0; }

  /// Points the camera so that `bounds` fills the screen.
  virtual void fit();
  /// Moves the view with the mouse, by logical pixels.
  virtual void drag(Vec2 motion);
  /// Enlarges the view about a point of the screen.
  virtual void zoom(float factor, Vec2 screenPoint);
  /// Answers a click: the next animation, say.
  virtual void next() {}
  /// Called in each frame of `view`, for keys of its own.
  virtual void handleKeys(const Input& /*input*/) {}
  /// What the window's title says after the file's name.
  [[nodiscard]] virtual std::string caption() const { return {}; }

 protected:
  [[nodiscard]] Stage& stage() const { return *stage_; }

 private:
  Stage* stage_;
};

using OpenedPreview = Result<std::unique_ptr<Preview>>;

/// A kind of file that can be shown. preview_kinds.cpp lists them.
struct PreviewKind {
  std::string_view name;  ///< With its article, as in "an image".
  /// Whether the content is meant to be of this kind, even if it is damaged.
  bool (*recognizes)(ByteView content, std::string_view path);
  OpenedPreview (*open)(Stage& stage, const PreviewOptions& options);
};

/// Reads a file and tells its kind.
[[nodiscard]] Result<PreviewKind> previewKindOf(const std::string& file);

/// The arguments that `view` and `render` share.
class PreviewArguments {
 public:
  /// They write into this object.
  [[nodiscard]] std::vector<Option> options();
  /// What was given, or a usage error.
  [[nodiscard]] Result<PreviewOptions> checked() const;

 private:
  PreviewOptions given_;
  std::string alpha_;
  std::string size_;
  std::string background_;
};

/// Options for an App that takes paths as the command line gives them.
[[nodiscard]] AppOptions previewAppOptions(Output output);

/// Lets time pass on a stage, in steps of 1/60 s, without drawing.
void advance(Stage& stage, Seconds time);

}  // namespace butai::tool
