#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "butai/rig/crowd.hpp"
#include "butai/scene/character.hpp"
#include "butai/scene/scene.hpp"

namespace butai {

/// What a scene's characters of one rig have in common.
struct Character::Shared {
  std::shared_ptr<const TexturedRig> textured;
  bool hasPhysics = false;
  // The most that any of them has needed, so that a crowd's layout on the device soon stops changing.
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

  void update(Seconds elapsed) override;
  /// Asks for the memory of the characters that were made after one that is being drawn: most often they come next.
  void prefetchAfter(const Character& character);

 private:
  void gatherPuppets();

  static constexpr std::size_t kLookAhead = 16;

  Crowd crowd_;
  std::array<std::span<const Vec2>, kLookAhead> comingPositions_;  ///< Only ever prefetched, so they may be stale.
  std::vector<Character*> characters_;                             ///< Null where one has been destroyed.
  std::vector<Puppet*> puppets_;
  std::vector<Character*> ahead_;      ///< Those that have played a part of this frame, and so are not in the crowd.
  std::vector<Character*> followers_;  ///< Those with something to do after the crowd's update.
  std::vector<std::weak_ptr<Character::Shared>> rigs_;
  std::shared_ptr<const TexturedRig> standIn_;
};

}  // namespace butai
