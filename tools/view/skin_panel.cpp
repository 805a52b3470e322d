// The list of a rig's skins, in the folders that the slashes of their names make.

#include <algorithm>

#include "common/translation.hpp"
#include "view/panels.hpp"
#include "view/widgets.hpp"

namespace butai::tool {
namespace {

/// With more skins than this, only the folders of worn ones begin open.
constexpr std::size_t kMostSkinsUnfolded = 12;
constexpr int kDeepestSkinFolder = 8;

class SkinTree {
 public:
  SkinTree(std::vector<std::string>& worn, bool unfolded) : worn_(&worn), unfolded_(unfolded) {}

  /// The names share their first `shared` bytes: the path of the folder that they are in.
  void draw(const std::vector<std::string_view>& names, std::size_t shared, int depth) const {
    std::map<std::string_view, std::vector<std::string_view>> folders;
    for (std::size_t i = 0; const std::string_view name : names) {
      const widgets::Scope scope(i++);
      const std::size_t slash = depth < kDeepestSkinFolder ? name.find('/', shared) : std::string_view::npos;
      if (slash == std::string_view::npos) {
        drawSkin(name, name.substr(shared));
      } else {
        folders[name.substr(shared, slash - shared)].push_back(name);
      }
    }
    for (std::size_t i = names.size(); const auto& [folder, inside] : folders) {
      const widgets::Scope scope(i++);
      const auto worn = std::ranges::count_if(inside, [this](std::string_view name) { return isWorn(name); });
      const std::string note = (worn > 0 ? fmt::format("{} / ", worn) : "") + std::to_string(inside.size());
      if (!widgets::beginFolder(folder, note, unfolded_ || worn > 0)) continue;
      draw(inside, shared + folder.size() + 1, depth + 1);
      ImGui::TreePop();
    }
  }

 private:
  [[nodiscard]] bool isWorn(std::string_view name) const { return std::ranges::count(*worn_, name) > 0; }

  void drawSkin(std::string_view name, std::string_view label) const {
    // The default skin is always worn, under the others.
    const bool isDefault = name == "default";
    bool isTicked = isDefault || isWorn(name);
    ImGui::BeginDisabled(isDefault);
    if (widgets::tick(isTicked) && std::erase(*worn_, name) == 0) worn_->emplace_back(name);
    ImGui::EndDisabled();
    if (ImGui::IsWindowAppearing() && isTicked && !isDefault) ImGui::SetScrollHereY();
    if (!widgets::row(label, isDefault ? worn_->empty() : isTicked)) return;
    worn_->clear();
    if (!isDefault) worn_->emplace_back(name);
  }

  std::vector<std::string>* worn_;
  bool unfolded_;
};

}  // namespace

std::size_t skinRowCount(const Rig& rig) {
  std::set<std::string_view> folders;
  for (const SkinInfo& skin : rig.skins()) {
    const std::size_t slash = skin.name.rfind('/');
    if (slash != std::string::npos) folders.insert(std::string_view(skin.name).substr(0, slash));
  }
  return rig.skins().size() + folders.size();
}

void drawSkins(Document& document) {
  const RigPreview& rig = *document.rig();
  const std::vector<std::string> before = rig.setup().skins;
  std::vector<std::string_view> names;
  for (const SkinInfo& skin : rig.character().rig().skins()) names.emplace_back(skin.name);
  ImGui::SeparatorText(tr("Skins (tick to combine)"));
  ImGui::BeginChild(ImGui::GetID(document.options().file.c_str()), {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
  SkinTree(rig.setup().skins, names.size() <= kMostSkinsUnfolded).draw(names, 0, 0);
  ImGui::EndChild();
  if (rig.setup().skins == before) return;
  rig.applySkins();
  document.needsFit = document.isFitted;
}

}  // namespace butai::tool
