#include "rig/compile/route.hpp"

#include <algorithm>
#include <bit>

#include "butai/core/internal/scramble.hpp"
#include "rig/compile/compiled.hpp"

namespace butai::rig {
namespace {

bool isIdle(const Step& step, const Needs& needs, const SmallSet& running) {
  const std::size_t first = step.firstMix - needs.firstValue;
  if (step.mixes == 0 || first + step.mixes > needs.valueCount) return false;
  for (std::size_t mix = first; mix < first + step.mixes; ++mix) {
    if (running.has(mix)) return false;
  }
  return true;
}

/// Copies a plan but for its idle constraints, and the bones that would be computed again from the same numbers.
std::span<Step> withoutIdleSteps(const RigData& rig, const Program& program, const SmallSet& running, Step* kept) {
  // When each bone's world transform was last written, and when that was from a local pose that it still has.
  std::array<std::uint16_t, SmallSet::kCapacity + 1> written, computed;
  std::fill_n(written.begin(), rig.bones.size() + 1, std::uint16_t{0});
  std::fill_n(computed.begin(), rig.bones.size() + 1, std::uint16_t{0});
  std::uint16_t count = 0;
  for (const Step& step : program.plan.steps) {
    if (step.op == Step::Op::Constraint) {
      if (isIdle(step, program.needs, running)) continue;
      for (const std::uint32_t bone : rig.constraints[step.index].bones) {
        written[bone] = count + 1;
        computed[bone] = 0;
      }
    } else {
      if (rig.rules.scheduling == Scheduling::Eager && computed[step.index] > written[step.parent]) continue;
      written[step.index] = computed[step.index] = count + 1;
    }
    kept[count] = step;
    kept[count++].mixes = 0;
  }
  return {kept, count};
}

/// Goes back through a route, and knows which transforms some later step or drawing reads.
class Readers {
 public:
  Readers(const RigData& rig, const SmallSet& drawn) : rig_(rig), anatomy_(rig.compiled->anatomy), worlds_(drawn) {}

  /// Whether a step writes any of those. If so, what it reads joins them.
  bool need(const Step& step) {
    if (step.op == Step::Op::Constraint) return need(rig_.constraints[step.index]);
    if (!worlds_.has(step.index)) return false;
    // Under the other schedules a step may leave a bone as it finds it.
    if (rig_.rules.scheduling == Scheduling::Eager) worlds_.remove(step.index);
    locals_.add(step.index);
    readParent(step.index);
    if (step.op == Step::Op::SpecialBone && rig_.rules.inheritance == Inheritance::ByFlags) readAncestors(step.index);
    return true;
  }

 private:
  [[nodiscard]] bool isRead(std::size_t bone) const { return worlds_.has(bone) || locals_.has(bone); }

  void readParent(std::size_t bone) {
    if (rig_.bones[bone].parent != kNone) worlds_.add(rig_.bones[bone].parent);
  }

  void readAncestors(std::size_t bone) {
    for (std::int32_t up = rig_.bones[bone].parent; up != kNone; up = rig_.bones[up].parent) locals_.add(up);
  }

  void read(std::size_t bone) {
    worlds_.add(bone);
    locals_.add(bone);
    readParent(bone);
  }

  /// Reading a local pose may recover it, and an edit may do that to the bones below.
  [[nodiscard]] bool changesWhatIsRead(const Constraint& constraint) const {
    const auto* transform = std::get_if<TransformSpec>(&constraint.spec);
    if (transform != nullptr && transform->localSource && isRead(constraint.target)) return true;
    for (const std::uint32_t bone : constraint.bones) {
      const std::uint32_t first = anatomy_.place[bone];
      const std::uint32_t end = rig_.rules.scheduling == Scheduling::OnDemand ? anatomy_.subtreeEnd[bone] : first + 1;
      for (std::uint32_t at = first; at < end; ++at) {
        if (isRead(anatomy_.depthFirst[at])) return true;
      }
    }
    return false;
  }

  bool need(const Constraint& constraint) {
    if (!changesWhatIsRead(constraint)) return false;
    for (const std::uint32_t bone : constraint.bones) read(bone);
    if (!std::holds_alternative<PathSpec>(constraint.spec)) {
      read(constraint.target);
      return true;
    }
    read(rig_.slots[constraint.target].bone);
    for (const std::uint32_t path : anatomy_.slotPaths[constraint.target]) {
      for (const Influence& influence : rig_.shapes[rig_.attachments[path].shape].influences)
        worlds_.add(influence.bone);
    }
    return true;
  }

  const RigData& rig_;
  const Anatomy& anatomy_;
  SmallSet worlds_, locals_;
};

/// `steps` and `bones` are room for those of the whole plan.
Route findRoute(const RigData& rig, const Program& program, const Demand& demand, Step* steps, std::uint32_t* bones) {
  const std::span<Step> running = withoutIdleSteps(rig, program, demand.mixes, steps);
  Readers readers(rig, demand.bones);
  BoneGroups computed = 0;
  std::size_t first = running.size();
  for (std::size_t i = running.size(); i-- > 0;) {
    const Step step = running[i];
    if (!readers.need(step)) continue;
    running[--first] = step;
    if (step.op != Step::Op::Constraint) computed |= groupOf(step.index);
  }
  SmallSet unposed = demand.bones;
  std::size_t count = 0;
  for (const std::uint32_t bone : program.plan.posedBones) {
    if (demand.bones.has(bone)) bones[count++] = bone;
    unposed.remove(bone);
  }
  return {running.subspan(first), {bones, count}, computed, unposed == SmallSet() && program.plan.carriedBones.empty()};
}

std::uint64_t hashOf(std::uint64_t program, const Demand& demand) {
  std::uint64_t hash = program;
  for (std::size_t i = 0; i < demand.bones.words.size(); ++i)
    hash = std::rotl(hash, 7) + demand.bones.words[i] + (demand.mixes.words[i] * kGoldenRatio);
  return hash;
}

}  // namespace

void RouteCache::grow(const RigData& rig, const Plan& plan) {
  known_ = {};
  bones_.resize(kRemembered * rig.bones.size());
  steps_.resize(kRemembered * plan.steps.size());
}

const Route& RouteCache::routeFor(const RigData& rig, const Program& program, const Demand& demand) {
  if (known_[latest_].program != program.serial || known_[latest_].demand != demand)
    latest_ = placeFor(rig, program, demand);
  return known_[latest_].route;
}

std::size_t RouteCache::placeFor(const RigData& rig, const Program& program, const Demand& demand) {
  const std::uint64_t hash = hashOf(program.serial, demand);
  for (std::size_t place = 0; place < kRemembered; ++place) {
    if (hashes_[place] == hash && known_[place].program == program.serial && known_[place].demand == demand)
      return place;
  }
  const std::size_t place = oldest_++ % kRemembered;
  hashes_[place] = hash;
  known_[place] = {program.serial, demand,
                   findRoute(rig, program, demand, steps_.data() + (place * steps_.size() / kRemembered),
                             bones_.data() + (place * bones_.size() / kRemembered))};
  return place;
}

}  // namespace butai::rig
