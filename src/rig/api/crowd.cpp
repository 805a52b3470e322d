#include "butai/rig/crowd.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "butai/core/internal/scramble.hpp"
#include "rig/kernels/kernels.hpp"
#include "rig/pose/batch_sort.hpp"
#include "rig/pose/frame.hpp"
#include "rig/pose/prefetch.hpp"

namespace butai {
namespace {

using Members = std::span<rig::PuppetState* const>;

/// Updates the members from `first` on that share its program, and returns where those end. Each batch goes through all
/// stages while it is in the cache, and meanwhile later members are fetched.
std::size_t updateAlike(Members members, std::size_t first, double dt, bool streams) {
  constexpr std::size_t kAhead = rig::kMostLanes;
  const rig::PoseProgram* const program = members[first]->program;
  const rig::WorkspaceLease lease(*members[first]->data);
  rig::Workspace& workspace = *lease;
  workspace.streamsPositions = streams;
  const std::size_t lanes = members[first]->data->compiled->kernels.lanes;
  const auto step = static_cast<float>(dt);
  for (std::size_t end = first; end < members.size() && members[end]->program == program; first = end) {
    for (const std::size_t last = std::min(first + lanes, members.size());
         end < last && members[end]->program == program; ++end) {
      if (end + (3 * kAhead) < members.size()) rig::prefetchState(*members[end + (3 * kAhead)], workspace.fetches);
      if (end + (2 * kAhead) < members.size()) rig::prefetchHeads(*members[end + (2 * kAhead)], step);
      if (end + kAhead < members.size()) rig::prefetchAnimated(*members[end + kAhead], step, workspace.fetches);
    }
    const Members batch = members.subspan(first, end - first);
    rig::prefetchBatch(batch, dt);
    unsigned changed = rig::animate(batch, dt, true, workspace);
    rig::poseAndSkin(
        batch, end + lanes <= members.size() && members[end]->program == program ? members.subspan(end) : Members(),
        workspace);
    for (rig::PuppetState* puppet : batch) {
      rig::finishUpdate(*puppet);
      puppet->inCrowdList = false;
    }
    for (; changed != 0; changed &= changed - 1) {
      rig::PuppetState& puppet = *batch[std::countr_zero(changed)];
      puppet.sortKey = rig::sortKeyOf(puppet);
    }
  }
  if (streams) hwy::FlushStream();
  return first;
}

void updateMembers(Members members, double dt, bool streams) {
  for (std::size_t first = 0; first < members.size();) first = updateAlike(members, first, dt, streams);
}

}  // namespace

class Crowd::Impl {
 public:
  explicit Impl(Scheduler* scheduler) : scheduler_(scheduler) {}

  /// `stateAt` gives null for a place in the list that is to be passed over.
  template <class StateAt>
  void update(std::size_t count, const StateAt& stateAt, double dt) {
    constexpr std::size_t kLookAhead = 16;
    // A few empty groups stay, so that a puppet that sits out an update does not allocate when it comes back.
    constexpr std::size_t kGroupsKept = 64;
    if (groups_.size() > kGroupsKept) {
      std::erase_if(groups_, [](const Group& group) { return group.members.added().empty(); });
    }
    for (Group& group : groups_) group.members.clear();
    listeners_.clear();
    bool checked = false;
    try {
      for (std::size_t i = 0; i < count; ++i) {
        if (i + kLookAhead < count) hwy::Prefetch(stateAt(i + kLookAhead));
        rig::PuppetState* puppet = stateAt(i);
        if (puppet == nullptr || puppet->inCrowdList) continue;
        if (!std::exchange(checked, true) && !puppet->accepts("a time step", {dt})) return;
        addMember(*puppet);
      }
      run(dt);
    } catch (...) {
      for (const Group& group : groups_) {
        for (rig::PuppetState* member : group.members.added()) member->inCrowdList = false;
      }
      throw;
    }
    dispatch();
  }

 private:
  struct Group {
    const rig::PoseProgram* program;
    rig::BatchSort members;
  };

  std::size_t groupFor(const rig::PoseProgram* program) {
    auto group = std::ranges::lower_bound(groups_, program, {}, &Group::program);
    if (group == groups_.end() || group->program != program) group = groups_.insert(group, {program, {}});
    return group - groups_.begin();
  }

  void addMember(rig::PuppetState& puppet) {
    std::size_t& group = recentGroups_[(reinterpret_cast<std::uintptr_t>(puppet.program) * kGoldenRatio) >> 58];
    if (group >= groups_.size() || groups_[group].program != puppet.program) group = groupFor(puppet.program);
    groups_[group].members.add(puppet);
    puppet.inCrowdList = true;
    if (puppet.listens) listeners_.push_back(&puppet);
  }

  void run(double dt) {
    order_.clear();
    std::size_t vertices = 0;
    for (Group& group : groups_) {
      const Members sorted = group.members.sorted();
      order_.insert(order_.end(), sorted.begin(), sorted.end());
      if (!sorted.empty()) vertices += sorted.size() * sorted.front()->skinSet->drawSizes.vertices;
    }
    // Highway has stores that pass the cache by only on x86.
    constexpr std::size_t kCachedBytes = std::size_t{12} << 20;
    streams_ = HWY_ARCH_X86 != 0 && vertices > kCachedBytes / sizeof(Vec2);
    if (scheduler_ == nullptr) return updateMembers(order_, dt, streams_);

    // Enough jobs to share out evenly, and each as long as can be, since its first batches find nothing prefetched.
    constexpr std::size_t kJobs = 16;
    const std::size_t jobMembers =
        rig::kMostLanes * std::clamp<std::size_t>(order_.size() / (kJobs * rig::kMostLanes), 2, 32);
    jobs_.clear();
    Members left = order_;
    for (const Group& group : groups_) {
      for (std::size_t count = group.members.added().size(); count > 0; count -= jobs_.back().size()) {
        jobs_.push_back(left.first(std::min(jobMembers, count)));
        left = left.subspan(jobs_.back().size());
      }
    }
    if (jobs_.size() <= 1) return updateMembers(order_, dt, streams_);
    scheduler_->parallelFor(jobs_.size(), [this, dt](std::size_t job) { updateMembers(jobs_[job], dt, streams_); });
  }

  /// A handler may destroy any puppet, update this crowd again, or destroy it.
  void dispatch() {
    if (listeners_.empty()) return;
    if (due_.use_count() != 1) due_ = std::make_shared<Due>();
    const std::shared_ptr<Due> due = due_;
    due->clear();
    due->reserve(listeners_.size());
    for (rig::PuppetState* puppet : listeners_) {
      if (puppet->handled < puppet->player.events.old) due->push_back(puppet->weak_from_this());
    }
    for (const std::weak_ptr<rig::PuppetState>& puppet : *due) rig::dispatchEvents(puppet);
  }

  using Due = std::vector<std::weak_ptr<rig::PuppetState>>;

  Scheduler* scheduler_;
  std::vector<Group> groups_;                      ///< By program.
  std::array<std::size_t, 64> recentGroups_ = {};  ///< By a hash of the program, where its group was last found.
  std::vector<rig::PuppetState*> order_;           ///< Group after group.
  std::vector<Members> jobs_;
  bool streams_ = false;  ///< See `Workspace::streamsPositions`.
  std::vector<rig::PuppetState*> listeners_;
  std::shared_ptr<Due> due_;
};

Crowd::Crowd(Scheduler* scheduler) : impl_(std::make_unique<Impl>(scheduler)) {}
Crowd::~Crowd() = default;
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;

void Crowd::update(std::span<Puppet> puppets, Seconds dt) {
  impl_->update(puppets.size(), [puppets](std::size_t i) { return puppets[i].state_.get(); }, dt);
}

void Crowd::update(std::span<Puppet* const> puppets, Seconds dt) {
  impl_->update(
      puppets.size(), [puppets](std::size_t i) { return puppets[i] != nullptr ? puppets[i]->state_.get() : nullptr; },
      dt);
}

std::string_view simdTarget() { return rig::chooseKernels().name; }

}  // namespace butai
