// A snapshot holds the state of a puppet that is never updated or drawn, so saving and restoring are the same copy.

#include "butai/rig/snapshot.hpp"

#include <algorithm>

#include "rig/pose/puppet_state.hpp"

namespace butai {
namespace {

void saveState(const rig::PuppetState& from, std::shared_ptr<rig::PuppetState>& to) {
  if (!to || to->data != from.data) to = rig::makePuppetState(from.rig, *from.data);
  rig::copyState(from, *to);
}

}  // namespace

PuppetSnapshot::PuppetSnapshot(const PuppetSnapshot& other) { *this = other; }

PuppetSnapshot& PuppetSnapshot::operator=(const PuppetSnapshot& other) {
  if (this == &other) return *this;
  other ? saveState(*other.state_, state_) : state_.reset();
  return *this;
}

const Rig* PuppetSnapshot::rig() const { return state_ ? &state_->rig : nullptr; }

PuppetSnapshot Puppet::snapshot() const {
  PuppetSnapshot saved;
  snapshot(saved);
  return saved;
}

void Puppet::snapshot(PuppetSnapshot& into) const {
  saveState(*state_, into.state_);
  // Events that a running handler has yet to get become the next update's. With no handler, none is owed to a later
  // one.
  std::uint32_t &handled = into.state_->handled, &old = into.state_->player.events.old;
  handled = old = state_->listens ? std::min(handled, old) : old;
}

bool Puppet::restore(const PuppetSnapshot& snapshot) {
  if (!snapshot) {
    state_->reportMisuse({.code = ErrorCode::InvalidArgument, .cause = "cannot restore an empty snapshot"});
    return false;
  }
  if (snapshot.state_->data != state_->data) {
    const std::string& other = snapshot.rig()->path();
    state_->reportMisuse({.code = ErrorCode::InvalidArgument,
                          .cause = other == rig().path() ? "cannot restore a snapshot of another load of this file"
                                                         : "cannot restore a snapshot of another rig, " + other,
                          .remedy = "give the puppet the snapshot's rig first"});
    return false;
  }
  rig::copyState(*snapshot.state_, *state_);
  if (state_->extras) state_->extras->restored = true;
  return true;
}

}  // namespace butai
