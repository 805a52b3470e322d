#include "rig/draw/draw_mesh_cache.hpp"

#include <utility>

namespace butai::rig {

const DrawMesh& DrawMeshCache::none() {
  static const DrawMesh kNothing(nullptr);
  return kNothing;
}

DrawMeshCache::Item& DrawMeshCache::itemOf(const DrawMesh& drawMesh) {
  return *static_cast<const Item&>(drawMesh).place;
}

void DrawMeshCache::join() {
  const std::lock_guard lock(mutex_);
  if (held_.size() + idle_.size() == members_) {
    Items added(pool_.get());
    Item& item = added.emplace_back(pool_.get());
    item.reserve(sizes_);
    item.place = added.begin();
    item.indexNode = index_.extract(index_.emplace(0, &item).first);
    idle_.splice(idle_.begin(), added);
  }
  ++members_;
}

void DrawMeshCache::leave(const DrawMesh& held) noexcept {
  const std::lock_guard lock(mutex_);
  release(held);
  // One stays for a puppet that comes straight back.
  if (held_.size() + idle_.size() <= members_--) return;
  unshare(idle_.front());
  idle_.pop_front();
}

const DrawMesh* DrawMeshCache::exchangeForShared(const DrawMesh& held, std::uint64_t key) {
  const std::lock_guard lock(mutex_);
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  Item& item = *found->second;
  hold(item);
  release(held);
  return &item;
}

DrawMesh& DrawMeshCache::exchangeForPrivate(const DrawMesh& held) {
  if (&held != &none() && held.key == 0) return itemOf(held);
  const std::lock_guard lock(mutex_);
  // Others may soon want the shared one, so it is given up only if a copy would cost another.
  if (&held != &none() && itemOf(held).holders == 1 && (idle_.empty() || idle_.front().key != 0)) {
    unshare(itemOf(held));
    return itemOf(held);
  }
  Item& copy = idle_.front();
  unshare(copy);
  copy.copyFrom(held);
  hold(copy);
  release(held);
  return copy;
}

void DrawMeshCache::share(DrawMesh& own, std::uint64_t key) {
  const std::lock_guard lock(mutex_);
  if (index_.contains(key)) return;
  Item& item = itemOf(own);
  item.key = item.indexNode.key() = key;
  index_.insert(std::move(item.indexNode));
}

void DrawMeshCache::hold(Item& item) {
  if (item.holders++ == 0) held_.splice(held_.end(), idle_, item.place);
}

void DrawMeshCache::release(const DrawMesh& drawMesh) {
  if (&drawMesh == &none()) return;
  Item& item = itemOf(drawMesh);
  if (--item.holders == 0) idle_.splice(item.key == 0 ? idle_.begin() : idle_.end(), held_, item.place);
}

void DrawMeshCache::unshare(Item& item) {
  if (item.key != 0) item.indexNode = index_.extract(std::exchange(item.key, 0));
}

}  // namespace butai::rig
