#include "characters/character_system.hpp"

#include <algorithm>

#include "butai/rig/internal/packed_pose.hpp"
#include "butai/scene/internal/prefetch.hpp"

namespace butai {
namespace {

std::shared_ptr<const TexturedRig> standInRig() {
  constexpr std::string_view kOneBone = R"({"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}]})";
  const RigOptions silent{.onMisuse = [](const Error& /*misuse*/) {}};
  return std::make_shared<const TexturedRig>(TexturedRig{Rig::fromMemory(asBytes(kOneBone), Atlas{}, silent).value()});
}

}  // namespace

CharacterSystem::CharacterSystem(Scene& scene) : scene_(&scene), crowd_(scene.services().scheduler) {}

CharacterSystem::~CharacterSystem() {
  for (Character* character : characters_) {
    if (character != nullptr) character->system_ = nullptr;
  }
}

void CharacterSystem::add(Character& character) {
  character.placeInSystem_ = static_cast<std::uint32_t>(characters_.size());
  characters_.push_back(&character);
}

void CharacterSystem::remove(Character& character) {
  characters_[character.placeInSystem_] = nullptr;
  character.system_ = nullptr;
}

std::shared_ptr<Character::Shared> CharacterSystem::sharedFor(std::shared_ptr<const TexturedRig> textured) {
  if (!textured) {
    if (!standIn_) standIn_ = standInRig();
    textured = standIn_;
  }
  if (rigs_.size() >= nextSweep_) {
    std::erase_if(rigs_, [](const auto& each) { return each.second.expired(); });
    nextSweep_ = (2 * rigs_.size()) + 1;
  }
  std::weak_ptr<Character::Shared>& known = rigs_[textured.get()];
  if (auto shared = known.lock()) return shared;
  std::shared_ptr<Character::Shared> shared = unsharedFor(std::move(textured));
  known = shared;
  return shared;
}

std::shared_ptr<Character::Shared> CharacterSystem::unsharedFor(std::shared_ptr<const TexturedRig> textured) {
  auto shared = std::make_shared<Character::Shared>();
  shared->pages = textured->pages;
  std::vector<std::size_t>& boxSlots = shared->boxSlots;
  for (const AttachmentInfo& attachment : textured->rig.attachments()) {
    if (attachment.kind == AttachmentKind::BoundingBox && std::ranges::count(boxSlots, attachment.slot) == 0)
      boxSlots.insert(std::ranges::upper_bound(boxSlots, attachment.slot), attachment.slot);
  }
  shared->hasPhysics =
      std::ranges::count(textured->rig.constraints(), ConstraintKind::Physics, &ConstraintInfo::kind) > 0;
  shared->textured = std::move(textured);
  return shared;
}

// A majority vote in one pass. With no majority, any character's time will do.
Seconds CharacterSystem::commonestElapsed() const {
  Seconds leading = 0;
  std::size_t lead = 0;
  for (const Character* character : characters_) {
    if (character == nullptr) continue;
    const Seconds own = character->ownElapsed();
    if (lead == 0) leading = own;
    lead = own == leading ? lead + 1 : lead - 1;
  }
  return leading;
}

// Also closes the gaps in `characters_`, so that the two lists are parallel until a handler adds a character.
void CharacterSystem::gatherPuppets(Seconds elapsed) {
  puppets_.clear();
  playingAlone_.clear();
  withAfterUpdate_.clear();
  drawOrder_.resize(characters_.size());
  drawnCount_ = 0;
  // NOLINTNEXTLINE(modernize-loop-convert): a warning's handler may add a character meanwhile.
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    if (i + kLookAhead < characters_.size()) prefetch(characters_[i + kLookAhead]);
    Character* const character = characters_[i];
    if (character == nullptr) continue;
    if (!character->alive()) {
      character->system_ = nullptr;
      continue;
    }
    character->placeInSystem_ = static_cast<std::uint32_t>(puppets_.size());
    characters_[puppets_.size()] = character;
    const bool playsAlone =
        character->playedPartOfFrame() || (!scene_->hasUniformTime() && character->ownElapsed() != elapsed);
    puppets_.push_back(playsAlone ? nullptr : &character->puppet_);
    if (puppets_.back() == nullptr) playingAlone_.push_back(character);
    character->beforeUpdate();
    if (character->movesWithRoot_ || character->mayHaveHolders()) withAfterUpdate_.push_back(character);
    // One that was not drawn last time is skinned only if it comes to be drawn.
    const bool skinsNow = std::exchange(character->wasDrawn_, false);
    if (skinsNow && character->placeInDrawing_ < drawOrder_.size())
      drawOrder_[character->placeInDrawing_] = character->placeInSystem_;
    if (std::exchange(character->skinningOnUpdate_, skinsNow) != skinsNow)
      character->puppet_.setSkinningOnUpdate(skinsNow);
  }
  characters_.resize(puppets_.size());
}

const Character* CharacterSystem::drawnAt(std::size_t turn) const {
  return turn < drawOrder_.size() && drawOrder_[turn] < characters_.size() ? characters_[drawOrder_[turn]] : nullptr;
}

void CharacterSystem::prefetch(const Character* character) {
  if (character == nullptr) return;
  const auto* const first = reinterpret_cast<const char*>(character);
  const auto* const end = reinterpret_cast<const char*>(&character->teleportDistance_);
  prefetchBytes(first, static_cast<std::size_t>(end - first));
}

std::size_t CharacterSystem::noteDrawn(Character& character) {
  const std::size_t next = std::exchange(character.placeInDrawing_, drawnCount_++) + std::size_t{1};
  prefetch(drawnAt(next + kLookAhead));
  return next;
}

void CharacterSystem::prefetchPosesAfter(Character& character) {
  const std::size_t next = noteDrawn(character);
  const auto puppetAt = [this](std::size_t turn) {
    const Character* coming = drawnAt(turn);
    return coming != nullptr ? &coming->puppet_ : nullptr;
  };
  rig::Packing::prefetch(puppetAt(next + 7), puppetAt(next + 4), puppetAt(next + 1));
}

std::span<const Vec2> CharacterSystem::positionsAfter(Character& character) {
  const std::size_t next = noteDrawn(character);
  if (const Character* later = drawnAt(next + kLookAhead)) prefetchBytes(&later->cache_, sizeof later->cache_);
  if (next % kLookAhead == 0) {
    // In a tight loop, the cache misses of several puppets overlap.
    for (std::size_t i = 0; i < kLookAhead; ++i) {
      const Character* coming = drawnAt(next + i);
      const bool skinned = coming != nullptr && coming->skinningOnUpdate_ && !coming->skinsOnDevice_;
      const DrawList list = skinned ? coming->puppet_.drawList() : DrawList{};
      comingPositions_[i] = list.positions;
      prefetchBytes(list.batches.data());
    }
  }
  return comingPositions_[next % kLookAhead];
}

// One batch poses all the puppets, and what is particular to a character comes before or after it. Each living
// character plays exactly its own time: in the batch, or by itself if that time differs from the batch's or `animate`
// has had it play a part already.
void CharacterSystem::update(Seconds elapsed) {
  if (!scene_->hasUniformTime()) elapsed = commonestElapsed();
  gatherPuppets(elapsed);
  // Handlers may remove characters, but a removed node lasts to the end of the frame.
  crowd_.update(puppets_, elapsed);
  for (Character* character : playingAlone_)
    character->puppet_.update(character->takeRestOfFrame(character->ownElapsed()));
  for (Character* character : withAfterUpdate_) character->afterUpdate();
  // One that a handler has added would otherwise be drawn once in its setup pose.
  for (std::size_t i = puppets_.size(), count = characters_.size(); i < count; ++i) {
    if (characters_[i] != nullptr && characters_[i]->alive()) characters_[i]->advanceAnimations(0);
  }
}

}  // namespace butai
