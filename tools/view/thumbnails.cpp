#include "view/thumbnails.hpp"

#include <algorithm>

#include "butai/core/path.hpp"
#include "common/translation.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

constexpr float kLeastThumbnailSide = 150;
/// Pictures are drawn larger than they are shown, since pages seldom have mipmaps.
constexpr float kThumbnailPictureSide = 320;
/// Beyond this, those that are out of sight are dropped.
constexpr std::size_t kMostThumbnails = 200;

Target thumbnailOf(const Asset<TexturedRig>& loaded, Assets& assets, gfx::Renderer& renderer, float side) {
  PreviewScene stage(assets, nullptr);
  stage.setScreenSize(Vec2(side));
  Puppet& puppet = stage.scene().root().add<Character>(loaded)->puppet();
  const Rig& rig = loaded->rig;
  RigSetup setup;
  if (const auto skin = fullestSkin(rig)) setup.skins = {rig.skins()[*skin].name};
  setup.applySkins(puppet);
  stage.scene().update(0);
  // An effect shows nothing until it plays.
  if (const auto animation = defaultAnimation(rig); animation && puppet.bounds().empty()) {
    puppet.play(0, *animation);
    stage.scene().update(rig.animations()[*animation].duration / 2);
  }
  const Rect box = puppet.bounds();
  stage.scene().root().camera().setCenter(box.center());
  stage.scene().root().camera().setZoom(0.9F * side / std::max({box.width, box.height, 1.0F}));

  Target picture{IVec2(Vec2(side))};
  renderer.beginFrame(picture);
  renderer.clear(kViewerBackground);
  stage.scene().draw(renderer);
  renderer.flush();
  return picture;
}

}  // namespace

Thumbnails::Thumbnails(ViewerState& state)
    : state_(&state), assets_(*state.renderer, {.hotReload = false, .onWarning = [](const Error& /*inItsCell*/) {}}) {}

void Thumbnails::outdate() {
  for (auto& [entry, thumbnail] : thumbnails_) thumbnail.isFresh = false;
}

void Thumbnails::advanceLoading(Seconds elapsed, float density) {
  assets_.update(elapsed);
  if (!load_.finished()) return;
  if (const std::optional<std::size_t> entry = std::exchange(loading_, std::nullopt)) {
    Thumbnail& made = thumbnails_[*entry] = {.isFresh = true, .lastSeen = ImGui::GetFrameCount()};
    if (const std::vector<Error> errors = load_.errors(); !errors.empty()) {
      made.error = errors.front();
    } else {
      made.picture = thumbnailOf(assets_.get<TexturedRig>(state_->entries()[*entry].path), assets_, *state_->renderer,
                                 std::round(kThumbnailPictureSide * density));
    }
    load_ = {};
    assets_.freeUnused();
  }
  const auto isInSight = [](const auto& each) { return each.second.lastSeen == ImGui::GetFrameCount(); };
  if (thumbnails_.size() > kMostThumbnails) std::erase_if(thumbnails_, std::not_fn(isInSight));
  const auto next =
      std::ranges::find_if(thumbnails_, [&](const auto& each) { return isInSight(each) && !each.second.isFresh; });
  if (next == thumbnails_.end()) return;
  loading_ = next->first;
  load_ = assets_.loadInBackground({asset<TexturedRig>(state_->entries()[next->first].path)});
}

void Thumbnails::drawCell(Gui& gui, std::size_t entry, float side) {
  const widgets::Scope scope(entry);
  const ViewerState::Entry& file = state_->entries()[entry];
  Thumbnail& thumbnail = thumbnails_[entry];
  thumbnail.lastSeen = ImGui::GetFrameCount();
  const Vec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
  const Vec2 size(side, side + ImGui::GetFrameHeight());
  if (ImGui::InvisibleButton("##cell", toGui(size))) state_->showAlone(entry);
  ImGui::SetItemTooltip("%s", (thumbnail.error ? thumbnail.error->message() : file.label).c_str());

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImGuiCol back = ImGui::IsItemHovered() ? ImGuiCol_HeaderHovered : ImGuiCol_WindowBg;
  list.AddRectFilled(toGui(corner), toGui(corner + size), ImGui::GetColorU32(file.document ? ImGuiCol_Header : back));
  const auto write = [&](Vec2 low, Vec2 high, const std::string& text, ImU32 color, float wrap) {
    const ImVec4 clip(low.x, low.y, high.x, high.y);
    list.AddText(nullptr, 0, toGui(low), color, text.c_str(), nullptr, wrap, &clip);
  };
  write(corner + Vec2(6, side + 4), corner + size - Vec2(6, 0), std::string(path::fileName(file.path)),
        widgets::kTextColor, 0);
  if (thumbnail.picture) {
    list.AddImage(gui.borrow(thumbnail.picture.texture()), toGui(corner), toGui(corner + side));
    return;
  }
  list.AddRectFilled(toGui(corner), toGui(corner + side), ImGui::GetColorU32(ImGuiCol_PopupBg));
  const std::optional<Error>& error = thumbnail.error;
  if (error) list.AddRectFilled(toGui(corner), toGui(corner + Vec2(side, 3)), widgets::kErrorColor);
  const std::string part = error && error->file != file.path ? std::string(path::fileName(error->file)) + ": " : "";
  write(corner + 8.0F, corner + side - 4.0F, error ? part + error->cause : tr("Loading..."),
        error ? widgets::kErrorColor : widgets::kDimColor, side - 16);
}

void Thumbnails::draw(Gui& gui, const Rect& area, Seconds elapsed) {
  constexpr float kGap = 8;
  widgets::beginPanel("thumbnails", area, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {kGap, kGap});
  const std::vector<std::size_t>& rigs = state_->rigEntries();
  const int columns = std::max(static_cast<int>(ImGui::GetContentRegionAvail().x / kLeastThumbnailSide), 1);
  const float side = std::max(widgets::shareOf(columns), 1.0F);
  const auto perRow = static_cast<std::size_t>(columns);
  widgets::visibleRows((rigs.size() + perRow - 1) / perRow, [&](std::size_t row) {
    for (std::size_t i = row * perRow; i < std::min((row + 1) * perRow, rigs.size()); ++i) {
      if (i > row * perRow) ImGui::SameLine();
      drawCell(gui, rigs[i], side);
    }
  });
  ImGui::PopStyleVar();
  ImGui::End();
  advanceLoading(elapsed, gui.density());
}

}  // namespace butai::tool
