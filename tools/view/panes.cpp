#include "view/panes.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "butai/core/path.hpp"
#include "common/translation.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

/// How far the mouse may slip in a click, in logical pixels.
constexpr float kClickSlack = 4;
constexpr float kZoomPerNotch = 1.15F;
constexpr float kCheckSide = 12;
constexpr float kPaneGap = 2;

/// The number of columns that gives the panes the longest shorter side.
int columnsFor(int count, Vec2 size) {
  int best = 1;
  const auto side = [&](int columns) {
    const int rows = (count + columns - 1) / columns;
    return std::min(size.x / static_cast<float>(columns), size.y / static_cast<float>(rows));
  };
  for (int columns = 2; columns <= count; ++columns) {
    if (side(columns) > side(best)) best = columns;
  }
  return best;
}

void showError(Document& document, const Error& error) {
  const bool hasLoaded = document.preview() != nullptr;
  ImGui::SetCursorScreenPos(toGui(document.area.low() + Vec2(12, hasLoaded ? 32 : 60)));
  ImGui::BeginChild("error", {std::max(document.area.width - 24, 1.0F), 0},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  widgets::paragraph(
      hasLoaded ? tr("The latest save did not load; this is the version before it.") : tr("Cannot show this file."),
      widgets::kErrorColor);
  widgets::paragraph(error.file + (error.place.empty() ? "" : ": " + error.place), widgets::kDimColor);
  widgets::paragraph(error.cause);
  if (!error.remedy.empty()) widgets::paragraph('(' + error.remedy + ')', widgets::kDimColor);
  widgets::paragraph(tr("It is tried again when it is saved."), widgets::kDimColor);
  const bool lacksPart = error.code == ErrorCode::NotFound && error.file != document.options().file;
  if (!hasLoaded && lacksPart && !document.options().placeholders && ImGui::Button(tr("Show it with placeholders"))) {
    document.openWithPlaceholders();
  }
  ImGui::EndChild();
}

void labelPane(const Document& document, bool isSelected) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::string name(path::fileName(document.options().file));
  const ImVec2 size = ImGui::CalcTextSize(name.c_str());
  const Vec2 corner = document.area.low();
  list.AddRectFilled(toGui(corner), toGui(corner + Vec2(size.x + 14, size.y + 10)),
                     ImGui::GetColorU32(isSelected ? ImGuiCol_Header : ImGuiCol_WindowBg));
  list.AddText(toGui(corner + Vec2(7, 5)), widgets::kTextColor, name.c_str());
}

}  // namespace

void Panes::arrange(const Rect& area) {
  const std::vector<Document*> documents = state_->shown();
  const int count = state_->overlaid ? 1 : std::max(static_cast<int>(documents.size()), 1);
  const int columns = columnsFor(count, area.size());
  const int rows = (count + columns - 1) / columns;
  const Vec2 pitch = (area.size() + kPaneGap) / Vec2(columns, rows);
  for (int place = 0; Document * document : documents) {
    const int row = place / columns;
    const Vec2 low = area.low() + (pitch * Vec2(place % columns, row));
    const Rect pane =
        Rect::between(glm::round(low), glm::max(glm::round(low + pitch - kPaneGap), glm::round(low) + 1.0F));
    if (std::exchange(document->area, pane).size() != pane.size()) document->needsFit |= document->isFitted;
    if (PreviewScene* previewScene = document->previewScene()) previewScene->setScreenSize(pane.size());
    place = (place + 1) % count;
  }
}

Document* Panes::documentAt(Vec2 point) const {
  if (state_->selected != nullptr && state_->selected->area.contains(point)) return state_->selected;
  for (Document* document : state_->shown()) {
    if (document->area.contains(point)) return document;
  }
  return nullptr;
}

void Panes::follow(const PointerChange& change, bool isCovered) {
  Document* pointed = isCovered ? nullptr : documentAt(change.position);
  if (change.type == PointerChange::Type::Down && pointed != nullptr) {
    press_ = change;
    isDragging_ = false;
    pressSelected_ = std::exchange(state_->selected, pointed) != pointed;
  }
  Document* document = press_ ? state_->selected : pointed;
  const bool isPressed = press_ && press_->pointer == change.pointer;
  const Vec2 held = isPressed ? press_->position : change.position;
  if (isPressed && change.type == PointerChange::Type::Up) press_.reset();
  if (document == nullptr || document->previewScene() == nullptr) return;

  // A layout's buttons answer the mouse as they would in a game.
  Input& own = document->previewScene()->input();
  own.moveMouse(change.position - document->area.low());
  if (!isPressed) return;
  own.setStrength(Mouse::Left, change.type == PointerChange::Type::Up ? 0 : 1);

  if (isDragging_ || glm::distance(change.position, held) > kClickSlack) {
    document->preview()->drag(change.position - held);
    if (press_) press_->position = change.position;
    isDragging_ = true;
    document->isFitted = false;
  }
  if (change.type == PointerChange::Type::Up && !isDragging_ && !pressSelected_) state_->playNext(1);
}

void Panes::followMouse(const Input& input, bool isCovered) {
  for (const PointerChange& change : input.pointerChanges()) follow(change, isCovered);
  Document* pointed = isCovered ? nullptr : documentAt(input.mousePosition());
  if (pointed == nullptr || pointed->preview() == nullptr) return;
  if (input.wheel().y != 0) {
    pointed->preview()->zoom(std::pow(kZoomPerNotch, input.wheel().y), input.mousePosition() - pointed->area.low());
    pointed->isFitted = false;
  }
  if (input.pressed(Mouse::Middle)) pointed->needsFit = pointed->isFitted = true;
}

void Panes::aimCameras() const {
  std::vector<Document*> documents = state_->shown();
  std::erase_if(documents, [](const Document* document) { return document->preview() == nullptr; });
  bool anyFitted = false;
  for (Document* document : documents) {
    if (!std::exchange(document->needsFit, false)) continue;
    document->preview()->fit();
    anyFitted = true;
  }
  if (!state_->overlaid || documents.size() < 2) return;
  const Document* leader = state_->selected->preview() != nullptr ? state_->selected : documents.front();
  if (anyFitted) {
    Rect all;
    for (const Document* document : documents) all = all.united(document->preview()->bounds());
    leader->preview()->lookAt(all);
  }
  const Camera& camera = leader->previewScene()->scene().root().camera();
  for (Document* document : documents) {
    document->previewScene()->scene().root().camera().setCenter(camera.center());
    document->previewScene()->scene().root().camera().setZoom(camera.zoom());
    document->isFitted = leader->isFitted;
  }
}

/// Gives a document a target of its pane's size, with the background on it.
void Panes::paint(Document& document, float density) const {
  const IVec2 size = glm::max(IVec2(glm::round(document.area.size() * density)), 1);
  if (document.target.size() != size) document.target = Target(size);
  gfx::Renderer& renderer = *state_->renderer;
  renderer.beginFrame(document.target);
  const std::optional<Color> own = document.preview() != nullptr ? document.preview()->background() : std::nullopt;
  renderer.clear(state_->background.value_or(own.value_or(kViewerBackground)).withAlpha(1));
  if (!state_->checkerboard) return;
  renderer.drawRect({.texture = &checkerboard_}, {}, Rect::between({0, 0}, size),
                    Rect::between({0, 0}, document.area.size() / (2 * kCheckSide)));
  renderer.flush();
}

void Panes::draw(Gui& gui, const Rect& area) {
  if (!checkerboard_) {
    constexpr Rgba8 kLight{204, 204, 204, 255};
    constexpr Rgba8 kDark{160, 160, 160, 255};
    checkerboard_ = Texture({2, 2, {kLight, kDark, kDark, kLight}},
                            {.sampling = {Filter::Nearest, Filter::Nearest, std::nullopt, true, true}});
  }
  aimCameras();
  const std::vector<Document*> documents = state_->shown();
  widgets::beginPanel(
      "panes", area, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (documents.empty()) {
    const char* invitation = tr("Drop a file or a folder here");
    ImGui::PushFont(nullptr, 22);
    const ImVec2 size = ImGui::CalcTextSize(invitation);
    ImGui::GetWindowDrawList()->AddText(toGui(area.center() - (Vec2(size.x, size.y) / 2.0F)), widgets::kDimColor,
                                        invitation);
    ImGui::PopFont();
  }
  for (std::size_t i = 0; i < documents.size(); ++i) {
    Document& document = *documents[i];
    const widgets::Scope scope(i);
    const bool sharesPane = state_->overlaid && i > 0;
    if (sharesPane) {
      document.target = documents.front()->target;
    } else {
      // After an overlay, each needs a target of its own again.
      if (i > 0 && document.target.texture() == documents.front()->target.texture()) document.target = {};
      paint(document, gui.density());
    }
    document.draw(*state_->renderer);
    ImGui::PushClipRect(toGui(document.area.low()), toGui(document.area.high()), false);
    if (!sharesPane) {
      ImGui::GetWindowDrawList()->AddImage(gui.borrow(document.target.texture()), toGui(document.area.low()),
                                           toGui(document.area.high()));
    }
    Overlays overlays = state_->overlays;
    if (&document != state_->selected) overlays.pointedSlot.reset();
    drawOverlays(document, overlays);
    drawMapOverlays(document, overlays);
    if (documents.size() > 1 && (!state_->overlaid || &document == state_->selected)) {
      labelPane(document, &document == state_->selected);
    }
    ImGui::PopClipRect();
    if (const Error* error = document.error()) showError(document, Error(*error));
  }
  ImGui::End();
}

}  // namespace butai::tool
