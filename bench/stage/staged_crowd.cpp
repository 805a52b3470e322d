#include "staged_crowd.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace butai::bench {
namespace {

/// A director places the puppet, where a game would place the node. A large crowd's later rows stand on its first.
void movePlacementToNode(Character& character) {
  constexpr float kDepthInView = 1600;
  const Vec2 position = character.puppet().position();
  character.setPosition({position.x, std::fmod(position.y, kDepthInView)});
  character.puppet().teleport({0, 0});
}

/// One in which a sprite shows, whatever is worn.
std::string_view middleSlotOf(const Character& character) {
  const std::span<const SlotInfo> slots = character.rig().slots();
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Slot slot = character.slot((i + (slots.size() / 2)) % slots.size());
    if (slot.bone().active() && slot.color().a == 1) return slots[slot.index()].name;
  }
  return {};
}

}  // namespace

Result<Workload> workloadNamed(const std::string& workloadsFile, const std::string& name) {
  const Workloads all = readWorkloads(workloadsFile);
  const auto workload = std::ranges::find(all.workloads, name, &Workload::name);
  if (workload != all.workloads.end()) return *workload;
  return failure({.code = ErrorCode::NotFound, .file = workloadsFile, .cause = "no workload is named " + name});
}

StagedCrowd::StagedCrowd(App& app, const Workload& workload, std::span<const Asset<TexturedRig>> rigs,
                         const Staging& staging, std::uint32_t count)
    : app_(&app), workload_(&workload), milling_(staging.milling) {
  app.renderer().setSkinning(staging.skinning);
  app.change<Stage>();
  app.step();
  app.stage().camera().setCenter({0, 0});
  app.stage().camera().setZoom(0.2F);
  app.stage().root().setSortsByY(milling_);
  const Asset<Texture> picture(Texture(Image::filled({128, 32}, {0, 0, 0, 64})));
  directors_.reserve(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    Character& character = *characters_.emplace_back(app.stage().add<Character>(rigs[i % rigs.size()]).get());
    directors_.emplace_back(workload, i, character.puppet());
    movePlacementToNode(character);
    character.setScale(character.puppet().scale());
    character.puppet().setScale({1, 1});
    if (staging.shadows) character.add<Sprite>(picture)->setOrder(-1);
    if (staging.inSlots) character.inSlot(middleSlotOf(character))->add<Sprite>(picture);
  }
}

void StagedCrowd::runFrame(std::uint32_t frame) {
  for (std::uint32_t i = 0; i < characters_.size(); ++i) {
    directors_[i].direct(frame, characters_[i]->puppet());
    if (workload_->sway != 0) movePlacementToNode(*characters_[i]);
    if (!milling_) continue;
    const int stride = std::abs(static_cast<int>((frame + choice(i, 7)) % 512) - 256);
    characters_[i]->setPosition(Workload::homeOf(i) + Vec2(0, stride));
  }
  app_->step(1, workload_->dt);
}

}  // namespace butai::bench
