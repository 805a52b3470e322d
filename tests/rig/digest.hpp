#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "butai/rig/puppet.hpp"

namespace butai::test {

/// A hash of the very bits that a game can read from puppets. It is the same for 32-bit and 64-bit programs.
class Digest {
 public:
  [[nodiscard]] std::uint64_t value() const { return hash_; }

  void addNumber(std::uint64_t number) {
    hash_ = (hash_ ^ number) * 0x9E3779B97F4A7C15U;
    hash_ ^= hash_ >> 29;
  }

  void addEvent(const TrackEvent& event) {
    add(event.type, event.track, event.time, event.intValue, event.floatValue, static_cast<bool>(event.entry));
    addAll(std::span(event.animation));
    addAll(std::span(event.name));
  }

  /// This much leaves a puppet on its fast paths.
  void addDrawing(Puppet& puppet) {
    add(puppet.looseBounds());
    const DrawList list = puppet.drawList();
    addAll(list.positions);
    addAll(list.uvs);
    addAll(list.colors);
    addAll(list.darkColors);
    addAll(list.indices);
    for (const DrawBatch& batch : list.batches) add(batch.page, batch.blend, batch.vertexCount, batch.indexCount);
    for (const DrawPart& part : list.parts) add(part.slot, part.order, part.vertexCount, part.clipped);
  }

  /// It takes the events.
  void addEverything(Puppet& puppet) {
    addDrawing(puppet);
    add(puppet.position(), puppet.scale(), puppet.yDown(), puppet.color(), puppet.timeScale(), puppet.rootMotion());
    for (const std::size_t skin : puppet.skins()) addNumber(skin);
    for (std::size_t i = 0; i < puppet.rig().bones().size(); ++i) add(puppet.bone(i).world(), puppet.bone(i).pose());
    for (std::size_t i = 0; i < puppet.rig().slots().size(); ++i) addSlot(puppet.slot(i));
    for (const TrackEntry& current : puppet.tracks()) {
      for (TrackEntry entry = current; entry; entry = entry.mixingFrom()) addEntry(entry);
      for (TrackEntry entry = current.next(); entry; entry = entry.next()) addEntry(entry);
    }
    const Vec2 middle = puppet.bounds().center();
    addNumber(puppet.hitTriangles(middle).index());
    addNumber(puppet.hitBoundingBox(middle).index());
    while (const std::optional<TrackEvent> event = puppet.pollEvent()) addEvent(*event);
  }

 private:
  void addBytes(const void* data, std::size_t size) {
    addNumber(size);
    for (std::size_t at = 0; at < size; at += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      std::memcpy(&word, static_cast<const char*>(data) + at, size - at < sizeof word ? size - at : sizeof word);
      addNumber(word);
    }
  }
  template <class T>
  void addAll(std::span<const T> items) {
    addBytes(items.data(), items.size_bytes());
  }
  /// None may have padding.
  template <class... Plain>
  void add(const Plain&... values) {
    (addBytes(&values, sizeof values), ...);
  }

  void addSlot(const Slot& slot) {
    addNumber(slot.order());
    addNumber(slot.attachment() ? slot.attachment().value_or(0) + 1 : 0);
    add(slot.color(), slot.tint(), slot.visible(), slot.point().value_or(PointPose()));
    addAll<Vec2>(slot.vertices());
  }

  void addEntry(const TrackEntry& entry) {
    addAll(std::span(entry.animation()));
    add(entry.track(), entry.trackTime(), entry.delay(), entry.mixTime(), entry.mixDuration(), entry.alpha());
  }

  std::uint64_t hash_ = 1;
};

inline std::uint64_t digestOf(Puppet& puppet) {
  Digest digest;
  digest.addEverything(puppet);
  return digest.value();
}

}  // namespace butai::test
