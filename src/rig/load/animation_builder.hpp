#pragma once

#include <array>
#include <span>
#include <string_view>

#include "rig/load/builder.hpp"

namespace butai::rig {

using KeyValues = std::array<float, kMostChannels>;

/// Takes animations from either reader, a timeline and a key at a time, validates them and applies the load scale.
class AnimationBuilder {
 public:
  explicit AnimationBuilder(Builder& builder) : builder_(builder) {}

  void beginTimeline(Keyed type, std::int32_t target = kNone, std::int32_t subject = kNone);
  /// Begins a draw order timeline over some of the slots.
  void beginFolder(std::vector<std::uint16_t> slots);

  /// The next five add a key to the latest timeline.
  void addKey(float time, const KeyValues& values = {}, std::int32_t payload = kNone);
  void addDeformKey(float time, std::int64_t at, std::span<const float> offsets);
  void addSequenceKey(float time, std::int64_t mode, std::int64_t index, float frameTime);
  /// Each pair is a place in the setup order (or the folder's list), and how far it moves.
  void addOrderKey(float time, std::span<const std::pair<std::int64_t, std::int64_t>> offsets);
  void addEventKey(float time, EventInfo event);

  /// Shape the span after a key of the latest timeline.
  void setStepped(std::size_t key);
  void setBezier(std::size_t key, std::span<const float> handles);
  /// How many numbers `setBezier` wants.
  [[nodiscard]] std::size_t handleCount() const;

  /// Adds the animation to the rig and begins another.
  void finishAnimation(std::string_view name);

 private:
  [[nodiscard]] std::uint32_t lengthChannels(Keyed type, std::int32_t target) const;
  void endTimeline();
  void orderKeys(Timeline& timeline);

  Builder& builder_;
  Animation draft_;
  bool keysGoBack_ = false;           ///< In the latest timeline.
  bool someKeysWentBack_ = false;     ///< In the latest animation.
  std::uint32_t lengthChannels_ = 0;  ///< A bit for each channel of the latest timeline that the load scale changes.
};

}  // namespace butai::rig
