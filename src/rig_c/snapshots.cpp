// Saving and restoring puppets.

#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

struct SnapshotObject final : ObjectOf<Kind::Snapshot> {
  PuppetSnapshot snapshot;
};

void saveInto(Puppet& puppet, ButaiSnapshot snapshot) { puppet.snapshot(get<SnapshotObject>(snapshot).snapshot); }
void restoreFrom(Puppet& puppet, ButaiSnapshot snapshot) { puppet.restore(get<SnapshotObject>(snapshot).snapshot); }

std::int32_t copyEach(const ButaiPuppet* puppets, std::int32_t count, const ButaiSnapshot* snapshots,
                      void (*copy)(Puppet&, ButaiSnapshot)) {
  return call([&] {
    const std::span ids = arrayOf(puppets, count, "the puppets");
    const std::span each = arrayOf(snapshots, count, "the snapshots");
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (auto* object = find<PuppetObject>(ids[i])) copy(object->puppet, each[i]);
    }
  });
}

}  // namespace

extern "C" {

ButaiSnapshot butai_snapshot_create(void) {
  return call([] { return add(std::make_unique<SnapshotObject>()); });
}

int32_t butai_puppet_save(ButaiPuppet puppet, ButaiSnapshot snapshot) {
  return call([&] { saveInto(puppetOf(puppet), snapshot); });
}

int32_t butai_puppet_restore(ButaiPuppet puppet, ButaiSnapshot snapshot) {
  return call([&] { restoreFrom(puppetOf(puppet), snapshot); });
}

int32_t butai_puppets_save(const ButaiPuppet* puppets, int32_t count, const ButaiSnapshot* snapshots) {
  return copyEach(puppets, count, snapshots, saveInto);
}

int32_t butai_puppets_restore(const ButaiPuppet* puppets, int32_t count, const ButaiSnapshot* snapshots) {
  return copyEach(puppets, count, snapshots, restoreFrom);
}
}

}  // namespace butai::capi
