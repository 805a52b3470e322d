// Updating and drawing many puppets in one call.

#include "butai/core/internal/threads.hpp"
#include "butai/core/workers.hpp"
#include "butai/rig/crowd.hpp"
#include "rig_c/joined_list.hpp"
#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

struct CrowdObject final : ObjectOf<Kind::Crowd> {
  explicit CrowdObject(unsigned threads)
      : workers(threads > 0 && threadsAllowed() ? std::make_unique<Workers>(threads) : nullptr), crowd(workers.get()) {}

  /// The live ones of a list.
  std::span<PuppetObject* const> gather(const ButaiPuppet* ids, std::int32_t count) {
    objects.clear();
    for (const ButaiPuppet each : arrayOf(ids, count, "the puppets")) {
      if (auto* object = find<PuppetObject>(each)) objects.push_back(object);
    }
    return objects;
  }

  std::unique_ptr<Workers> workers;
  Crowd crowd;
  JoinedList joined;
  std::vector<PuppetObject*> objects;
  std::vector<Puppet*> puppets;
};

}  // namespace

extern "C" {

ButaiCrowd butai_crowd_create(int32_t threads) {
  constexpr int kMostThreads = 256;
  return call([&] { return add(std::make_unique<CrowdObject>(choiceOf(threads, kMostThreads, "a thread count"))); });
}

int32_t butai_crowd_update(ButaiCrowd crowd, const ButaiPuppet* puppets, int32_t count, double dt) {
  return call([&] {
    auto& object = get<CrowdObject>(crowd);
    object.puppets.clear();
    for (PuppetObject* member : object.gather(puppets, count)) object.puppets.push_back(&member->puppet);
    object.crowd.update(object.puppets, dt);
    return object.puppets.size();
  });
}

int32_t butai_crowd_draw_list(ButaiCrowd crowd, const ButaiPuppet* puppets, int32_t count, ButaiDrawList* list) {
  return call([&] {
    auto& object = get<CrowdObject>(crowd);
    SizedOutput(list, "the draw list").add(object.joined.join(object.gather(puppets, count)));
  });
}
}

}  // namespace butai::capi
