#include "characters/character_system.hpp"

#include <algorithm>

namespace butai {
namespace {

void prefetchLine([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

std::shared_ptr<const TexturedRig> standInRig() {
  constexpr std::string_view kOneBone = R"({"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}]})";
  const RigOptions silent{.onMisuse = [](const Error& /*misuse*/) {}};
  return std::make_shared<const TexturedRig>(TexturedRig{Rig::fromMemory(asBytes(kOneBone), Atlas{}, silent).value()});
}

}  // namespace

CharacterSystem::CharacterSystem(Scene& scene) : crowd_(scene.services().scheduler) {}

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
  auto shared = std::make_shared<Character::Shared>();
  shared->hasPhysics =
      std::ranges::count(textured->rig.constraints(), ConstraintKind::Physics, &ConstraintInfo::kind) > 0;
  shared->textured = std::move(textured);
  known = shared;
  return shared;
}

// Also closes the gaps in `characters_`, so that the two lists are parallel until a handler adds a character.
void CharacterSystem::gatherPuppets() {
  puppets_.clear();
  partlyPlayed_.clear();
  withAfterUpdate_.clear();
  drawOrder_.resize(characters_.size());
  drawnCount_ = 0;
  // NOLINTNEXTLINE(modernize-loop-convert): a warning's handler may add a character meanwhile.
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    Character* const character = characters_[i];
    if (character == nullptr) continue;
    if (!character->alive()) {
      character->system_ = nullptr;
      continue;
    }
    character->placeInSystem_ = static_cast<std::uint32_t>(puppets_.size());
    characters_[puppets_.size()] = character;
    puppets_.push_back(character->playedPartOfFrame() ? nullptr : &character->puppet_);
    if (puppets_.back() == nullptr) partlyPlayed_.push_back(character);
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

std::span<const Vec2> CharacterSystem::positionsAfter(Character& character) {
  const std::size_t next = std::exchange(character.placeInDrawing_, drawnCount_++) + std::size_t{1};
  if (const Character* later = drawnAt(next + kLookAhead)) {
    for (std::size_t at = 0; at < sizeof(Character); at += 64) prefetchLine(reinterpret_cast<const char*>(later) + at);
  }
  if (next % kLookAhead == 0) {
    // In a tight loop, the cache misses of several puppets overlap.
    for (std::size_t i = 0; i < kLookAhead; ++i) {
      const Character* coming = drawnAt(next + i);
      const DrawList list = coming != nullptr && coming->skinningOnUpdate_ ? coming->puppet_.drawList() : DrawList{};
      comingPositions_[i] = list.positions;
      prefetchLine(list.batches.data());
    }
  }
  return comingPositions_[next % kLookAhead];
}

// One batch poses all the puppets, and what is particular to a character comes before or after it. Each living
// character plays exactly `elapsed`: in the batch, or by itself if `animate` has had it play a part already.
void CharacterSystem::update(Seconds elapsed) {
  gatherPuppets();
  // Handlers may remove characters, but a removed node lasts to the end of the frame.
  crowd_.update(puppets_, elapsed);
  for (Character* character : partlyPlayed_) character->puppet_.update(character->takeRestOfFrame(elapsed));
  for (Character* character : withAfterUpdate_) character->afterUpdate();
  // One that a handler has added would otherwise be drawn once in its setup pose.
  for (std::size_t i = puppets_.size(), count = characters_.size(); i < count; ++i) {
    if (characters_[i] != nullptr && characters_[i]->alive()) characters_[i]->advanceAnimations(0);
  }
}

}  // namespace butai
