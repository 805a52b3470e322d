#pragma once

#include <cstdint>
#include <optional>

#include "butai/rig/puppet.hpp"

namespace butai::rig {

/// What the C API needs of a puppet beyond its public class: entries as plain numbers, animations as indices, and the
/// settings that have only setters. It lasts as long as the puppet.
class DirectAccess {
 public:
  /// An event with the numbers of its entry and animation. The animation is -1 for a fade out.
  struct Event {
    TrackEvent event;
    std::uint32_t entry = 0;
    std::int32_t animation = -1;
  };

  /// How many of the low bits of an entry's number are used.
  static constexpr int kNumberBits = 30;

  explicit DirectAccess(const Puppet& puppet);

  /// For a live entry. A number needs no storage, so it dies, and returns with a snapshot, just as a TrackEntry does.
  [[nodiscard]] static std::uint32_t numberOf(const TrackEntry& entry);
  /// A dead one if no live entry has that number.
  [[nodiscard]] TrackEntry entry(std::uint32_t number) const;
  /// For a live entry.
  [[nodiscard]] static std::int32_t animationOf(const TrackEntry& entry);
  [[nodiscard]] static MixCurve mixCurveOf(const TrackEntry& entry);

  /// `Puppet::tracks()` with no allocation.
  [[nodiscard]] std::size_t trackCount() const;
  [[nodiscard]] std::uint32_t currentEntryAt(std::size_t place) const;

  [[nodiscard]] std::optional<Event> pollEvent() const;
  [[nodiscard]] std::size_t eventKeyCount(std::size_t animation) const;
  [[nodiscard]] Event eventKey(std::size_t animation, std::size_t key) const;

  [[nodiscard]] Seconds defaultMix() const;
  [[nodiscard]] PhysicsMode physicsMode() const;
  [[nodiscard]] bool skinningOnUpdate() const;

 private:
  PuppetState* state_;
};

}  // namespace butai::rig
