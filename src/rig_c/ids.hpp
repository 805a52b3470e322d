#pragma once

// The table from ids to objects. Any thread may use it, and looking up takes no lock.

#include <cstdint>
#include <memory>

namespace butai::capi {

enum class Kind : std::uint8_t { Files, Atlas, Rig, Puppet, Crowd, Snapshot };

/// Set in the id of a track entry, and never in that of an object.
inline constexpr std::int32_t kEntryBit = 1 << 30;

struct Object {
  explicit Object(Kind ownKind) : kind(ownKind) {}
  virtual ~Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  Kind kind;
  std::int32_t id = 0;
};

template <Kind OwnKind>
struct ObjectOf : Object {
  static constexpr Kind kKind = OwnKind;
  ObjectOf() : Object(OwnKind) {}
};

/// Takes an object over, and returns its id.
std::int32_t add(std::unique_ptr<Object> object);

/// Null unless the id is that of a live object of this kind.
[[nodiscard]] Object* findObject(std::int32_t id, Kind kind);
/// The same, but ends the call.
[[nodiscard]] Object& getObject(std::int32_t id, Kind kind);

template <class T>
[[nodiscard]] T* find(std::int32_t id) {
  return static_cast<T*>(findObject(id, T::kKind));
}

template <class T>
[[nodiscard]] T& get(std::int32_t id) {
  return static_cast<T&>(getObject(id, T::kKind));
}

}  // namespace butai::capi
