#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "butai/rig/crowd.hpp"
#include "butai/scene/character.hpp"
#include "butai/scene/scene.hpp"
#include "characters/slot_images.hpp"

namespace butai {

/// What a scene's characters of one rig have in common. One that has images of its own has its own copy.
struct Character::Shared {
  std::shared_ptr<const TexturedRig> textured;
  std::span<const Texture> pages;
  std::unique_ptr<SlotImages> images;
  std::vector<std::size_t> boxSlots;  ///< Those that have a bounding box in some skin.
  bool hasPhysics = false;
  bool warnedOfPage = false;
  // The most that any of them has needed, so that few outgrow their places on the device.
  std::uint32_t vertexRoom = 0;
  std::uint32_t indexRoom = 0;
};

/// Updates all of a scene's characters as one Crowd.
class CharacterSystem final : public System {
 public:
  explicit CharacterSystem(Scene& scene);
  ~CharacterSystem() override;
  CharacterSystem(const CharacterSystem&) = delete;
  CharacterSystem& operator=(const CharacterSystem&) = delete;

  void add(Character& character);
  void remove(Character& character);
  /// For a rig that has not loaded, a stand-in of one bone that draws nothing and minds no names.
  [[nodiscard]] std::shared_ptr<Character::Shared> sharedFor(std::shared_ptr<const TexturedRig> textured);
  /// One that no other character has.
  [[nodiscard]] static std::shared_ptr<Character::Shared> unsharedFor(std::shared_ptr<const TexturedRig> textured);

  void update(Seconds elapsed) override;
  /// Notes that a character is being drawn, and returns the positions of the one that came next last time. They may
  /// be stale, and serve only for prefetching.
  [[nodiscard]] std::span<const Vec2> positionsAfter(Character& character);
  /// The same for one that the device skins, with the prefetching done here.
  void prefetchPosesAfter(Character& character);

  std::array<std::vector<Vec2>, 2> outlines;  ///< For `Character::overlaps` to work in.

 private:
  [[nodiscard]] Seconds commonestElapsed() const;
  void gatherPuppets(Seconds elapsed);
  /// Returns the turn that came after the character's when it was last drawn.
  std::size_t noteDrawn(Character& character);
  static void prefetch(const Character* character);
  [[nodiscard]] const Character* drawnAt(std::size_t turn) const;

  static constexpr std::size_t kLookAhead = 16;

  const Scene* scene_;
  Crowd crowd_;
  std::array<std::span<const Vec2>, kLookAhead> comingPositions_;
  std::vector<Character*> characters_;    ///< Null where one has been destroyed.
  std::vector<std::uint32_t> drawOrder_;  ///< Places in `characters_`. Only for prefetching, so some may be stale.
  std::uint32_t drawnCount_ = 0;
  std::vector<Puppet*> puppets_;
  std::vector<Character*> playingAlone_;  ///< By `animate`, and so not in the crowd for this frame.
  std::vector<Character*> withAfterUpdate_;
  std::unordered_map<const TexturedRig*, std::weak_ptr<Character::Shared>> rigs_;
  std::size_t nextSweep_ = 0;  ///< The size at which the expired ones are next erased.
  std::shared_ptr<const TexturedRig> standIn_;
};

}  // namespace butai
