#include "rig_c/ids.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "rig_c/calls.hpp"

namespace butai::capi {
namespace {

// An id is a place in the table, and above that a count of the place's uses, from 1. So no index passes for one.
constexpr std::int32_t kPlaces = 1 << 20, kChunkPlaces = 1 << 10, kNoPlace = -1;

struct Place {
  std::atomic<std::int32_t> id = 0;  ///< 0 while it is free.
  Object* object = nullptr;
  std::int32_t nextId = 0, nextFree = kNoPlace;
};

using Chunk = std::array<Place, kChunkPlaces>;

/// Chunks never move, and are never freed: a host's finalisers may call in while the process exits.
struct Table {
  std::array<std::atomic<Chunk*>, kPlaces / kChunkPlaces> chunks = {};
  std::mutex mutex;
  std::int32_t used = 0, live = 0, firstFree = kNoPlace;

  Place* placeAt(std::int32_t index) {
    Chunk* chunk = chunks[index / kChunkPlaces].load(std::memory_order_acquire);
    return chunk != nullptr ? &(*chunk)[index % kChunkPlaces] : nullptr;
  }

  Place* placeOf(std::int32_t id) {
    Place* place = id > 0 ? placeAt(id % kPlaces) : nullptr;
    return place != nullptr && place->id.load(std::memory_order_acquire) == id ? place : nullptr;
  }

  Place& takePlace() {
    if (firstFree != kNoPlace) return *placeAt(std::exchange(firstFree, placeAt(firstFree)->nextFree));
    if (used == kPlaces) refuse(BUTAI_ERROR_LIMIT_EXCEEDED, "no ids are left: destroy what is no longer needed");
    if (used % kChunkPlaces == 0) chunks[used / kChunkPlaces].store(new Chunk(), std::memory_order_release);
    Place& place = *placeAt(used);
    place.nextId = kPlaces + used++;
    return place;
  }
};

Table& table() {
  static Table* const kTable = new Table();
  return *kTable;
}

std::string_view nameOf(Kind kind) {
  constexpr std::array kNames = {"a set of files", "an atlas", "a rig", "a puppet", "a crowd", "a snapshot"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::unique_ptr<Object> remove(std::int32_t id) {
  Table& all = table();
  const std::scoped_lock lock(all.mutex);
  Place* place = all.placeOf(id);
  if (place == nullptr) return nullptr;
  place->id.store(0, std::memory_order_release);
  --all.live;
  // A place whose ids have run out is retired.
  place->nextId = id + kPlaces;
  if (place->nextId < kEntryBit) place->nextFree = std::exchange(all.firstFree, id % kPlaces);
  return std::unique_ptr<Object>(std::exchange(place->object, nullptr));
}

[[noreturn]] void refuseId(std::int32_t id, std::string_view wanted) {
  passOnFailure(id);
  const Place* place = table().placeOf(id);
  const std::string why = place != nullptr  ? fmt::format("it is {}", nameOf(place->object->kind))
                          : id >= kEntryBit ? "it is a track entry"
                          : id >= kPlaces   ? "it has been destroyed"
                                            : "it is no id";
  refuse(BUTAI_ERROR_INVALID_ID, fmt::format("{} is not {}: {}", id, wanted, why));
}

}  // namespace

std::int32_t add(std::unique_ptr<Object> object) {
  Table& all = table();
  const std::scoped_lock lock(all.mutex);
  Place& place = all.takePlace();
  object->id = place.nextId;
  place.object = object.release();
  place.id.store(place.nextId, std::memory_order_release);
  ++all.live;
  return place.nextId;
}

Object* findObject(std::int32_t id, Kind kind) {
  const Place* place = table().placeOf(id);
  return place != nullptr && place->object->kind == kind ? place->object : nullptr;
}

Object& getObject(std::int32_t id, Kind kind) {
  Object* object = findObject(id, kind);
  if (object == nullptr) refuseId(id, nameOf(kind));
  return *object;
}

extern "C" {

int32_t butai_destroy(int32_t id) {
  return call([&] {
    if (id != 0 && !remove(id)) refuseId(id, "something to destroy");
  });
}

int32_t butai_object_count(void) {
  return call([] {
    const std::scoped_lock lock(table().mutex);
    return table().live;
  });
}
}

}  // namespace butai::capi
