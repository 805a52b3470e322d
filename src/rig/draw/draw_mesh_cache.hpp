#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "rig/draw/draw_mesh.hpp"

namespace butai::rig {

/// The draw meshes of the puppets that wear one skin set. Those that show the same pictures can
/// hold the same one, so a crowd reads few, and a blink is a lookup once one puppet has built it.
///
/// A draw mesh is either shared under a key, and then constant, or private to one puppet. There is at least one for
/// each member, with room for the skin set, so an exchange does not allocate. Any thread may use it.
class DrawMeshCache {
 public:
  DrawMeshCache(std::shared_ptr<ArrayPool> pool, const DrawSizes& sizes)
      : pool_(std::move(pool)), sizes_(sizes), held_(pool_.get()), idle_(pool_.get()) {}

  /// What a new member holds: nothing to draw.
  [[nodiscard]] static const DrawMesh& none();

  void join();
  void leave(const DrawMesh& held) noexcept;

  // Each of these takes back what the member holds, and gives what it holds from then on.

  /// The one that is shared under a key. If there is none: null, and nothing changes.
  [[nodiscard]] const DrawMesh* exchangeForShared(const DrawMesh& held, std::uint64_t key);
  /// A private one with the same content.
  [[nodiscard]] DrawMesh& exchangeForPrivate(const DrawMesh& held);

  /// Shares a private one, unless another has the key.
  void share(DrawMesh& own, std::uint64_t key);

 private:
  struct Item;
  using Items = std::list<Item, PoolAllocator<Item>>;
  using Index = std::map<std::uint64_t, Item*>;

  struct Item : DrawMesh {
    using DrawMesh::DrawMesh;

    std::size_t holders = 0;
    Items::iterator place;
    Index::node_type indexNode;  ///< Waits here while the draw mesh is not shared.
  };

  static Item& itemOf(const DrawMesh& drawMesh);
  void hold(Item& item);
  void release(const DrawMesh& drawMesh);
  void unshare(Item& item);

  std::shared_ptr<ArrayPool> pool_;
  DrawSizes sizes_;
  std::mutex mutex_;
  std::size_t members_ = 0;
  Items held_;
  Items idle_;  ///< Those that are not shared, and then the rest from the one that has been idle longest.
  Index index_;
};

}  // namespace butai::rig
