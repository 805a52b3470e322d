#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace butai {

/// Names an element of a Pool<T>. It may outlive the element: the pool then finds nothing. The default names nothing.
template <class T>
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend constexpr bool operator==(const Handle&, const Handle&) = default;
};

/// Stores elements and reuses their places, without ever confusing an old handle with a new element.
template <class T>
class Pool {
 public:
  /// Adds an element. Pointers from `find` last until the next call of this.
  template <class... Args>
  Handle<T> add(Args&&... args) {
    if (firstFree_ == kEnd) {
      firstFree_ = static_cast<std::uint32_t>(places_.size());
      places_.emplace_back();
    }
    const std::uint32_t index = firstFree_;
    Place& place = places_[index];
    place.value.emplace(std::forward<Args>(args)...);
    firstFree_ = place.nextFree;
    ++size_;
    return {index, place.generation};
  }

  /// Removes an element; false if it was already gone.
  bool remove(Handle<T> handle) {
    if (find(handle) == nullptr) return false;
    Place& place = places_[handle.index];
    // The element dies last, because its destructor may use the pool.
    [[maybe_unused]] const std::optional<T> dying = std::exchange(place.value, std::nullopt);
    --size_;
    // A place whose generations have run out is retired.
    if (++place.generation != 0) place.nextFree = std::exchange(firstFree_, handle.index);
    return true;
  }

  /// The element, or null if it is gone.
  [[nodiscard]] const T* find(Handle<T> handle) const {
    if (handle.index >= places_.size()) return nullptr;
    const Place& place = places_[handle.index];
    return place.generation == handle.generation && place.value ? &*place.value : nullptr;
  }
  [[nodiscard]] T* find(Handle<T> handle) { return const_cast<T*>(std::as_const(*this).find(handle)); }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Calls `visit(handle, element)` for each element. It may remove elements.
  template <class Visit>
  void forEach(Visit&& visit) {
    for (std::uint32_t i = 0; i < places_.size(); ++i) {
      if (places_[i].value) visit(Handle<T>{i, places_[i].generation}, *places_[i].value);
    }
  }

 private:
  static constexpr std::uint32_t kEnd = 0xFFFFFFFF;

  struct Place {
    std::optional<T> value;
    std::uint32_t generation = 1;
    std::uint32_t nextFree = kEnd;
  };

  std::vector<Place> places_;
  std::uint32_t firstFree_ = kEnd;
  std::size_t size_ = 0;
};

}  // namespace butai
