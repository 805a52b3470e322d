#pragma once

#include <cstddef>
#include <cstdint>

#include "rig/pose/pose.hpp"

namespace butai::rig {

struct PuppetState;

/// The colours that a puppet's slots draw in, as an Rgba8 each, and which of them have faded out.
class SlotColors {
 public:
  explicit SlotColors(ArrayPool* pool) : words_(pool) {}

  void makeRoom(const RigData& rig);
  /// Takes over a pose's changes of colour. Returns whether some slot has faded out or in.
  bool update(const PuppetState& puppet, Pose& pose);

  [[nodiscard]] bool faded(std::size_t slot) const {
    return (fadedBits()[slot / kColorBlock] >> (slot % kColorBlock) & 1U) != 0;
  }
  [[nodiscard]] std::uint64_t hashOfFaded() const;
  [[nodiscard]] std::uint32_t light(std::size_t slot) const { return words_[firstLight_ + slot]; }
  /// Opaque, and black for a slot with no dark colour.
  [[nodiscard]] std::uint32_t dark(const RigData& rig, std::size_t slot) const;
  [[nodiscard]] const void* data() const { return words_.data(); }

 private:
  [[nodiscard]] const std::uint8_t* fadedBits() const { return reinterpret_cast<const std::uint8_t*>(words_.data()); }

  /// A bit for each slot that has faded; each slot's colour; and the dark colours, for those that have one.
  Pooled<std::uint32_t> words_;
  std::uint32_t firstLight_ = 0, firstDark_ = 0;
};

}  // namespace butai::rig
