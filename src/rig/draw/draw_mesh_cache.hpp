#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "rig/draw/draw_mesh.hpp"

namespace butai::rig {

/// The layouts of the puppets that wear one outfit. Those that show the same pictures in the same colours can hold the
/// same one, so a crowd keeps few in the cache, and a blink is a lookup once one puppet has laid it out.
///
/// A layout is either listed under a key, and then constant, or private to one puppet. There is at least one for each
/// member, with room for the outfit, so trading does not allocate. Any thread may use it.
class LayoutShelf {
 public:
  LayoutShelf(const RigData& rig, std::shared_ptr<ArrayPool> pool, const DrawSizes& sizes)
      : rig_(rig), pool_(std::move(pool)), sizes_(sizes), held_(pool_.get()), idle_(pool_.get()) {}

  /// What a new member holds: nothing to draw, and always in need of laying out.
  [[nodiscard]] static const Layout& none();

  void join();
  void leave(const Layout& held) noexcept;

  // Each of these takes back what the member holds, and gives what it holds from then on.

  /// The layout that is listed under a key, with the difference logged. If there is none: null, and nothing changes.
  [[nodiscard]] const Layout* tradeForListed(const Layout& held, std::uint64_t key, ChangeLog& log);
  /// A private one with the same content.
  [[nodiscard]] Layout& tradeForPrivate(const Layout& held);

  /// Lists a private layout, unless another has the key.
  void list(Layout& own, std::uint64_t key);

 private:
  struct Item;
  using Items = std::list<Item, PoolAllocator<Item>>;
  using Index = std::map<std::uint64_t, Item*>;

  struct Item : Layout {
    using Layout::Layout;

    std::size_t holders = 0;
    Items::iterator place;
    Index::node_type listing;  ///< Waits here while the layout is not listed.
  };

  static Item& itemOf(const Layout& layout);
  void hold(Item& item);
  void release(const Layout& layout);
  void unlist(Item& item);

  const RigData& rig_;
  std::shared_ptr<ArrayPool> pool_;
  DrawSizes sizes_;
  std::mutex mutex_;
  std::size_t members_ = 0;
  Items held_;
  Items idle_;  ///< Those that are not listed, and then the rest from the one that has been idle longest.
  Index index_;
};

}  // namespace butai::rig
