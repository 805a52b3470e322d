#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

namespace butai::rig {

/// Items that are each built on first use, from any thread and with no lock. If two threads race, one's work is
/// dropped.
template <class T>
class LazyTable {
 public:
  explicit LazyTable(std::size_t size) : items_(size) {}
  ~LazyTable() {
    for (std::atomic<const T*>& item : items_) delete item.load();
  }
  LazyTable(const LazyTable&) = delete;
  LazyTable& operator=(const LazyTable&) = delete;

  /// `build` returns a unique_ptr.
  template <class Build>
  const T& get(std::size_t index, const Build& build) const {
    const T* known = items_[index].load(std::memory_order_acquire);
    if (known != nullptr) return *known;
    std::unique_ptr<const T> built = build();
    return items_[index].compare_exchange_strong(known, built.get()) ? *built.release() : *known;
  }

 private:
  mutable std::vector<std::atomic<const T*>> items_;
};

}  // namespace butai::rig
