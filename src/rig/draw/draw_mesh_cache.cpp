#include "rig/draw/draw_mesh_cache.hpp"

#include <utility>

namespace butai::rig {

const Layout& LayoutShelf::none() {
  static const Layout kNothing = [] {
    Layout layout(nullptr);
    layout.followsPose = true;
    return layout;
  }();
  return kNothing;
}

LayoutShelf::Item& LayoutShelf::itemOf(const Layout& layout) { return *static_cast<const Item&>(layout).place; }

void LayoutShelf::join() {
  const std::lock_guard lock(mutex_);
  if (held_.size() + idle_.size() == members_) {
    Items added(pool_.get());
    Item& item = added.emplace_back(pool_.get());
    item.reserve(sizes_, rig_.hasDark);
    item.place = added.begin();
    item.listing = index_.extract(index_.emplace(0, &item).first);
    idle_.splice(idle_.begin(), added);
  }
  ++members_;
}

void LayoutShelf::leave(const Layout& held) noexcept {
  const std::lock_guard lock(mutex_);
  release(held);
  // One stays for a puppet that comes straight back.
  if (held_.size() + idle_.size() <= members_--) return;
  unlist(idle_.front());
  idle_.pop_front();
}

const Layout* LayoutShelf::tradeForListed(const Layout& held, std::uint64_t key, ChangeLog& log) {
  const std::lock_guard lock(mutex_);
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  Item& item = *found->second;
  held.logChangesTo(item, rig_, log);
  hold(item);
  release(held);
  return &item;
}

Layout& LayoutShelf::tradeForPrivate(const Layout& held) {
  if (&held != &none() && held.key == 0) return itemOf(held);
  const std::lock_guard lock(mutex_);
  // Others may soon want the listed one, so it is given up only if a copy would cost another.
  if (&held != &none() && itemOf(held).holders == 1 && (idle_.empty() || idle_.front().key != 0)) {
    unlist(itemOf(held));
    return itemOf(held);
  }
  Item& copy = idle_.front();
  unlist(copy);
  copy.makeRoom({held.vertexCount, held.indexCount}, rig_.hasDark);
  copy.copyFrom(held);
  hold(copy);
  release(held);
  return copy;
}

void LayoutShelf::list(Layout& own, std::uint64_t key) {
  const std::lock_guard lock(mutex_);
  if (index_.contains(key)) return;
  Item& item = itemOf(own);
  item.key = item.listing.key() = key;
  index_.insert(std::move(item.listing));
}

void LayoutShelf::hold(Item& item) {
  if (item.holders++ == 0) held_.splice(held_.end(), idle_, item.place);
}

void LayoutShelf::release(const Layout& layout) {
  if (&layout == &none()) return;
  Item& item = itemOf(layout);
  if (--item.holders == 0) idle_.splice(item.key == 0 ? idle_.begin() : idle_.end(), held_, item.place);
}

void LayoutShelf::unlist(Item& item) {
  if (item.key != 0) item.listing = index_.extract(std::exchange(item.key, 0));
}

}  // namespace butai::rig
