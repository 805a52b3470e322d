// Skins weighted meshes with a puppet in each lane, straight from the world transforms that posing has left there.
//
// No lane is spent on a bone that does not move its vertex, as in a block, and no matrix has to be spread. The price
// is a transpose for each two vertices. The sums are those of the other forms, in the same order.

#include <span>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace butai::rig::HWY_NAMESPACE {

/// Leaves `term` at the next vertex's first.
HWY_INLINE Pair skinVertex(const LaneTerm*& term, const std::byte* worlds, Real mirror) {
  const World* world = reinterpret_cast<const World*>(worlds + (std::size_t{term->world} * kLanes));
  Real x = term->x, y = term->y, weight = term->weight;
  Pair straight = {mulAdd(weight, world->origin.x, x * world->axes.x.x),
                   mulAdd(weight, world->origin.y, y * world->axes.y.y)};
  Pair crosswise = {y * world->axes.y.x, x * world->axes.x.y};
  for (std::size_t place = (++term)->world; (place & 1U) != 0; place = (++term)->world) {
    world = reinterpret_cast<const World*>(worlds + ((place - 1) * kLanes));
    x = term->x;
    y = term->y;
    weight = term->weight;
    straight.x = mulAdd(weight, world->origin.x, mulAdd(x, world->axes.x.x, straight.x));
    straight.y = mulAdd(weight, world->origin.y, mulAdd(y, world->axes.y.y, straight.y));
    crosswise.x = mulAdd(y, world->axes.y.x, crosswise.x);
    crosswise.y = mulAdd(x, world->axes.x.y, crosswise.y);
  }
  return {straight.x + crosswise.x, (straight.y + crosswise.y) * mirror};
}

/// Fetches a stretch of the positions of each later puppet in turn, about as fast as those of this batch are written.
class UpcomingPositions {
 public:
  HWY_INLINE UpcomingPositions(std::span<const SkinTarget> targets, std::size_t first, std::size_t end)
      : targets_(targets), first_(first * sizeof(float)), size_((end - first) * sizeof(float)) {}

  /// For each two vertices of a batch.
  HWY_INLINE void fetchSome() {
    if (next_ >= end_) {
      if (targets_.empty() || targets_.front().upcoming == nullptr) return;
      next_ = reinterpret_cast<std::uintptr_t>(targets_.front().upcoming) + first_;
      end_ = next_ + size_;
      targets_ = targets_.subspan(1);
    }
    for (std::size_t line = 0; line < kLanes / kQuad; ++line) fetchAt(std::exchange(next_, next_ + kCacheLine));
  }

 private:
  std::span<const SkinTarget> targets_;
  std::uintptr_t first_, size_, next_ = 0, end_ = 0;
};

HWY_NOINLINE inline void skinInLanes(std::span<const MeshJob> meshes, std::span<const SkinTarget> targets,
                                     Workspace& workspace) {
  LaneArray mirrors = {};
  LaneArrays outputs;
  outputs.fill(reinterpret_cast<float*>(workspace.unwantedPositions.data()));
  for (const SkinTarget& target : targets) {
    mirrors[target.lane] = target.yDown ? -1 : 1;
    outputs[target.lane] = target.positions;
  }
  const Real mirror = load(mirrors.data());
  const auto* const worlds = reinterpret_cast<const std::byte*>(workspace.worlds.data());
  const auto endOf = [](const MeshJob& job) { return job.output + (2 * std::size_t{job.shape->vertexCount}); };
  UpcomingPositions upcoming(targets, meshes.front().output, endOf(meshes.back()));
  for (const MeshJob& job : meshes) {
    if (&job != &meshes.back()) hwy::Prefetch((&job)[1].shape->laneTerms.data());
    const LaneTerm* term = job.shape->laneTerms.data();
    for (std::size_t at = job.output, end = endOf(job); at < end; at += kQuad) {
      upcoming.fetchSome();
      const Pair first = skinVertex(term, worlds, mirror), second = skinVertex(term, worlds, mirror);
      storeQuads({first.x, first.y, second.x, second.y}, outputs, at);
    }
  }
}

inline void skinPosedBatch(std::span<const MeshJob> meshes, std::span<const SkinTarget> targets, Workspace& workspace) {
  const auto isInLanes = [targets](const MeshJob& job)
                             HWY_ATTR { return job.skinsInLanes && !anyDeforms(job, targets); };
  while (true) {
    std::size_t first = 0;
    while (first < meshes.size() && !isInLanes(meshes[first])) ++first;
    if (first == meshes.size()) return skinInFours(meshes, targets, true);
    if (first > 0) skinInFours(meshes.first(first), targets, false);
    std::size_t end = first + 1;
    while (end < meshes.size() && isInLanes(meshes[end])) ++end;
    skinInLanes(meshes.subspan(first, end - first), targets, workspace);
    meshes = meshes.subspan(end);
  }
}

}  // namespace butai::rig::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
