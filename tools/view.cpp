#include "view.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "butai/core/path.hpp"

namespace butai::tool {
namespace {

constexpr IVec2 kViewerSize{1024, 768};
constexpr Color kViewerBackground = Color::rgb(0x3a414e);
/// How far the mouse may slip in a click, in logical pixels.
constexpr float kClickSlack = 4;
constexpr float kZoomPerNotch = 1.15F;

/// Turns the mouse and keys into calls on a Preview, and keeps the window's title.
class ViewerControls {
 public:
  ViewerControls(App& app, Preview& preview, std::string_view name) : app_(&app), preview_(&preview), name_(name) {}

  void update() {
    const Input& input = app_->input();
    if (input.pressed(Key::Escape)) app_->quit();
    for (const PointerChange& change : input.pointerChanges()) follow(change);
    if (input.wheel().y != 0) {
      preview_->zoom(std::pow(kZoomPerNotch, input.wheel().y), input.mousePosition());
      isFitted_ = false;
    }
    const bool resized = std::exchange(screenSize_, app_->screenSize()) != app_->screenSize();
    if (input.pressed(Mouse::Middle) || (resized && isFitted_)) fit();
    preview_->handleKeys(input);

    const std::string caption = preview_->caption();
    const std::string title = fmt::format("{}{}{} - Butai", name_, caption.empty() ? "" : ": ", caption);
    if (std::exchange(title_, title) != title) app_->setTitle(title);
  }

 private:
  void fit() {
    preview_->fit();
    isFitted_ = true;
  }

  void follow(const PointerChange& change) {
    if (change.kind == PointerChange::Kind::Down) {
      grip_ = change;
      isDragging_ = false;
    }
    if (!grip_ || grip_->pointer != change.pointer) return;
    if (isDragging_ || glm::distance(change.position, grip_->position) > kClickSlack) {
      preview_->drag(change.position - std::exchange(grip_->position, change.position));
      isDragging_ = true;
      isFitted_ = false;
    }
    if (change.kind != PointerChange::Kind::Up) return;
    grip_.reset();
    if (isDragging_) return;
    preview_->next();
    if (isFitted_) fit();
  }

  App* app_;
  Preview* preview_;
  std::string name_;
  std::string title_;
  Vec2 screenSize_{0, 0};
  std::optional<PointerChange> grip_;
  bool isDragging_ = false;
  bool isFitted_ = true;  ///< The view follows the window's size and the animation until the user moves it.
};

Result<> saveInsteadOfShowing(App& app, std::string_view file) {
  std::error_code none;
  const std::string folder = path::fromNative(std::filesystem::temp_directory_path(none));
  const std::string output = path::join(folder, fmt::format("butai-{}.png", path::stem(file)));
  return savePng(output, app.screenshot()).and_then([&] {
    return printResult(fmt::format("There is no display, so the picture was saved as {}\n", output));
  });
}

}  // namespace

Result<> viewFile(PreviewOptions options) {
  options.interactive = true;
  const Result<PreviewKind> kind = previewKindOf(options.file);
  if (!kind) return failure(kind.error());
  AppOptions appOptions = previewAppOptions(Output::Window);
  appOptions.size = options.size.value_or(kViewerSize);
  App app(std::move(appOptions));
  if (Result<> status = app.status(); !status) return status;
  const OpenedPreview opened = kind->open(app.stage(), options);
  if (!opened) return failure(opened.error());
  Preview& preview = **opened;

  app.setBackground(options.background.value_or(preview.background().value_or(kViewerBackground)));
  preview.fit();
  const bool isUnseen = !app.hasWindow() && !app.isScripted();
  advance(app.stage(), options.time.value_or(isUnseen ? preview.stillTime() : Seconds()));
  if (isUnseen) return saveInsteadOfShowing(app, options.file);

  ViewerControls controls(app, preview, path::fileName(options.file));
  app.stage().onUpdate([&controls](Seconds /*elapsed*/) { controls.update(); });
  if (app.run() == 0) return {};
  return failure({.code = ErrorCode::WriteFailed, .file = options.file, .cause = "the viewer ended with a failure"});
}

Command viewCommand() {
  const auto arguments = std::make_shared<PreviewArguments>();
  return {"view",
          "Open a file in a window, and reload it on save. Click: next animation; drag: move; wheel: zoom; "
          "middle click: reset; A: switch premultiplied alpha; S: next skin; Esc: quit",
          arguments->options(), [arguments] { return arguments->checked().and_then(viewFile); }};
}

}  // namespace butai::tool
