#include <set>

#include "butai/app/app.hpp"
#include "butai/core/path.hpp"
#include "common/commands.hpp"
#include "common/export/signature.hpp"
#include "common/folders.hpp"
#include "common/translation.hpp"
#include "view/panels.hpp"
#include "view/panes.hpp"
#include "view/thumbnails.hpp"

namespace butai::tool {
namespace {

constexpr IVec2 kViewerSize{1200, 720};
/// In a narrower window the panels would leave no room, so they are hidden until Tab is pressed.
constexpr float kNarrowestWithPanels = 900;

/// Runs each frame of the window.
class Viewer {
 public:
  Viewer(App& app, ViewerState& state)
      : app_(&app),
        state_(&state),
        gui_(app.stage().add<Gui>()),
        panes_(state),
        thumbnails_(state),
        panels_(state, app.store("viewer")) {}

  void update(Seconds elapsed) {
    const Input& input = app_->input();
    state_->open(input.droppedFiles());
    state_->followScans();
    if (!isTyping_) followKeys(input);

    gui_->begin(elapsed);
    state_->overlays.pointedSlot.reset();
    const Vec2 size = app_->screenSize();
    const Rect area = showsPanels() ? panels_.draw(size) : Rect::between({0, 0}, size);
    panes_.arrange(area);
    panes_.followMouse(input, hasPopup_ || state_->showsThumbnails);
    state_->update(elapsed);
    panels_.update();
    if (state_->showsThumbnails) {
      thumbnails_.draw(*gui_, area, elapsed);
    } else {
      thumbnails_.outdate();
      panes_.draw(*gui_, area);
    }
    if (closesPopups_) closePopups();
    hasPopup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    gui_->end();

    if (const bool typing = ImGui::GetIO().WantTextInput; std::exchange(isTyping_, typing) != typing) {
      app_->setTextInput(typing);
    }
    if (const std::string now = title(); std::exchange(title_, now) != now) app_->setTitle(now);
  }

 private:
  [[nodiscard]] bool showsPanels() const { return wantsPanels_.value_or(app_->screenSize().x >= kNarrowestWithPanels); }

  void closePopups() {
    ImGui::SetWindowFocus(nullptr);
    closesPopups_ = false;
  }

  void followKeys(const Input& input) {
    if (input.pressed(Key::Escape) && !hasPopup_) app_->quit();
    closesPopups_ = input.pressed(Key::Escape);
    if (input.modifiers().control) {
      if (input.pressed(Key::O)) panels_.askToOpen(input.modifiers().shift);
      return;
    }
    if (input.pressed(Key::T) && !state_->rigEntries().empty()) state_->showsThumbnails = !state_->showsThumbnails;
    if (input.pressed(Key::Tab)) wantsPanels_ = !showsPanels();
    if (input.pressed(Key::Space)) state_->paused = !state_->paused;
    if (input.pressed(Key::Home)) state_->seek(0);
    if (input.pressed(Key::Left)) state_->stepFrames(-1);
    if (input.pressed(Key::Right)) state_->stepFrames(1);
    if (input.pressed(Key::Up)) state_->playNext(-1);
    if (input.pressed(Key::Down)) state_->playNext(1);
    if (state_->selected != nullptr && state_->selected->showsMaps()) {
      state_->overlays.collision ^= input.pressed(Key::C);
      state_->overlays.objects ^= input.pressed(Key::O);
    }
    if (state_->selected != nullptr && state_->selected->preview() != nullptr)
      state_->selected->preview()->handleKeys(input);
  }

  [[nodiscard]] std::string title() const {
    const Document* document = state_->selected;
    if (document == nullptr) return "Butai";
    const std::string caption = document->error() != nullptr ? tr("error") : document->preview()->caption();
    return std::string(path::fileName(document->options().file)) + (caption.empty() ? "" : ": ") + caption + " - Butai";
  }

  App* app_;
  ViewerState* state_;
  Ref<Gui> gui_;
  Panes panes_;
  Thumbnails thumbnails_;
  Panels panels_;
  std::optional<bool> wantsPanels_;
  bool isTyping_ = false;  ///< This and the next are as the last frame left them.
  bool hasPopup_ = false;
  bool closesPopups_ = false;
  std::string title_;
};

/// A place in the temporary folder that is free, or holds the picture of an earlier run.
std::string freePictureName(std::string_view stem, const std::set<std::string>& savedNow) {
  std::error_code none;
  const std::string folder = path::fromNative(std::filesystem::temp_directory_path(none));
  for (int number = 1;; ++number) {
    const std::string name = "butai-" + std::string(stem) + (number == 1 ? "" : '-' + std::to_string(number)) + ".png";
    std::string file = path::join(folder, name);
    if (!isTaken(file) || (!savedNow.contains(file) && hasSignature(file, name))) return file;
  }
}

Result<> saveInsteadOfShowing(App& app, const ViewerState& state) {
  if (state.selected == nullptr) {
    return failure({.code = ErrorCode::DeviceFailed, .cause = "there is no display, and no file to save a picture of"});
  }
  std::set<std::string> saved;
  for (const Document* document : state.shown()) {
    const PreviewScene* previewScene = document->previewScene();
    if (previewScene == nullptr) return failure(*document->error());
    Preview& preview = previewScene->preview();
    document->previewScene()->setScreenSize(app.screenSize());
    preview.fit();
    if (!document->options().time) advance(previewScene->scene(), preview.stillTime());
    const Image picture = previewScene->picture(
        app.renderer(), Target(app.screenSize()),
        document->options().background.value_or(preview.background().value_or(kViewerBackground)));
    const std::string output = freePictureName(path::stem(document->options().file), saved);
    saved.insert(output);
    const Result<Bytes> content = encodePng(picture);
    if (!content) return failure(content.error());
    Result<> written = writeFile(output, withSignature(*content, Format::Png, path::fileName(output))).and_then([&] {
      return printResult("There is no display, so the picture was saved as " + output + '\n');
    });
    if (!written) return written;
  }
  return {};
}

Result<> viewPaths(const PreviewOptions& options, const std::vector<std::string>& paths) {
  App app({.size = options.size.value_or(kViewerSize),
           .scaling = Scaling::None,
           .background = Color::rgb(0x171a20),
           .assets = {.hotReload = false},
           .saves = {.id = "butai-viewer"}});
  if (Result<> status = app.status(); !status) return status;
  ViewerState state(app.renderer(), app.audio(), options);
  state.open(paths);
  state.forgetArguments();
  if (!app.hasWindow()) state.finishScanning();
  if (!app.hasWindow() && !app.scripted()) return saveInsteadOfShowing(app, state);

  Viewer viewer(app, state);
  app.stage().onUpdate([&viewer](Seconds elapsed) { viewer.update(elapsed); });
  if (app.run() != 0) return failure({.code = ErrorCode::WriteFailed, .cause = "the viewer ended with a failure"});
  for (const Document* document : state.shown()) {
    if (document->previewScene() == nullptr && std::ranges::count(paths, document->options().file) > 0) {
      return failure(*document->error());
    }
  }
  return {};
}

}  // namespace

Command viewCommand() {
  struct Arguments {
    PreviewArguments preview;
    std::vector<std::string> paths;
  };
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = arguments->preview.options();
  options.push_back({"PATH", "Files or folders to open; a file's kind is told from its content", &arguments->paths});
  return {"view",
          "Open files in a window, and reload them on save. Click: next animation; drag: move; wheel: zoom; "
          "middle click: reset; A: switch premultiplied alpha; S: next skin; Space: pause; Tab: panels; Esc: quit",
          std::move(options), [arguments] {
            return arguments->preview.checked().and_then(
                [&](const PreviewOptions& given) { return viewPaths(given, arguments->paths); });
          }};
}

}  // namespace butai::tool
