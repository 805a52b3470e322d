#include "butai/rig/crowd.hpp"

#include <algorithm>
#include <utility>

#include "rig/kernels/kernels.hpp"
#include "rig/pose/batch_sort.hpp"
#include "rig/pose/frame.hpp"
#include "rig/pose/prefetch.hpp"

namespace butai {
namespace {

using Members = std::span<rig::PuppetState* const>;

/// Each batch goes through all stages while it is in the cache, and meanwhile the later ones are fetched.
void updateMembers(Members members, double dt) {
  const rig::RigData& data = *members.front()->data;
  const rig::WorkspaceLease workspace(data);
  const std::size_t lanes = data.compiled->kernels.lanes;
  const auto step = static_cast<float>(dt);
  const bool crowded = members.size() > 1;
  for (std::size_t first = 0; first < members.size(); first += lanes) {
    const Members batch = members.subspan(first, std::min(lanes, members.size() - first));
    if (crowded) rig::prefetchJobs(*batch.front());
    for (std::size_t i = first; i < first + batch.size(); ++i) {
      if (i + (3 * lanes) < members.size()) rig::prefetchState(*members[i + (3 * lanes)]);
      if (i + (2 * lanes) < members.size()) rig::prefetchHeads(*members[i + (2 * lanes)], step);
      if (i + lanes < members.size()) rig::prefetchAnimated(*members[i + lanes], step);
      if (i + 2 < members.size()) rig::prefetchMixing(*members[i + 2]);
      rig::PuppetState& puppet = *members[i];
      rig::animate(puppet, dt, &(*workspace).singleClipPoses[i - first], *workspace);
      if (crowded && puppet.animated.needsRevising()) rig::prefetchSlots(puppet);
    }
    rig::poseAndSkin(batch, members.subspan(first + batch.size()), *workspace);
    for (rig::PuppetState* puppet : batch) {
      rig::finishUpdate(*puppet);
      puppet->inCrowdList = false;
      if (crowded) puppet->sortKey = rig::sortKeyOf(*puppet);
    }
  }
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
    if (latest_ >= groups_.size() || groups_[latest_].program != puppet.program) latest_ = groupFor(puppet.program);
    groups_[latest_].members.add(puppet);
    puppet.inCrowdList = true;
    if (puppet.extras && puppet.extras->handler) listeners_.push_back(&puppet);
  }

  void run(double dt) {
    // Enough jobs to share out evenly, and each as long as can be, since its first batches find nothing prefetched.
    constexpr std::size_t kJobs = 16;
    std::size_t total = 0;
    for (const Group& group : groups_) total += group.members.added().size();
    const std::size_t jobMembers = rig::kMostLanes * std::clamp<std::size_t>(total / (kJobs * rig::kMostLanes), 2, 32);
    jobs_.clear();
    for (Group& group : groups_) {
      for (Members left = group.members.sorted(); !left.empty(); left = left.subspan(jobs_.back().size())) {
        jobs_.push_back(scheduler_ == nullptr ? left : left.first(std::min(jobMembers, left.size())));
      }
    }
    if (scheduler_ != nullptr && jobs_.size() > 1) {
      scheduler_->parallelFor(jobs_.size(), [this, dt](std::size_t job) { updateMembers(jobs_[job], dt); });
    } else {
      for (const Members members : jobs_) updateMembers(members, dt);
    }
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
  std::vector<Group> groups_;  ///< By program.
  std::size_t latest_ = 0;     ///< The group that was last added to.
  std::vector<Members> jobs_;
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
