#pragma once

// Two checks that play a scenario, and then make random calls on the puppet that it has left.

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "butai/rig/crowd.hpp"
#include "common/scenario.hpp"
#include "digest.hpp"
#include "random_calls.hpp"

namespace butai::test {

inline Puppet playedPuppet(const std::string& scenario, const tool::ScenarioListener& listener) {
  Result<tool::PlayedScenario> played = tool::playScenario(scenario, listener);
  if (!played) throw std::runtime_error(played.error().message());
  return std::move(played->puppet);
}

/// Of every frame, with the rig loaded as portable. The last frames are a crowd's, which has kernels of its own.
inline std::uint64_t portableHashOf(const std::string& scenario, std::uint32_t seed) {
  constexpr std::size_t kRounds = 9;
  Digest digest;
  const auto update = [&](Puppet& puppet, Seconds dt) {
    puppet.update(dt);
    digest.addDrawing(puppet);
  };
  Puppet puppet = playedPuppet(
      scenario,
      {.event = [&](int, const TrackEvent& event) { digest.addEvent(event); }, .update = update, .portable = true});
  RandomCalls calls(seed);
  std::vector<Puppet> members;
  for (std::size_t round = 0; round < kRounds; ++round) {
    members.emplace_back(puppet.rig()).restore(puppet.snapshot());
    calls.make(puppet, 8);
    digest.addEverything(puppet);
  }
  Crowd().update(members, 0.05);
  for (Puppet& member : members) digest.addDrawing(member);
  return digest.value();
}

/// Plays a scenario with something undone in each frame, beside a record of its plain run.
class RollbackCheck {
 public:
  /// Throws at the first difference.
  RollbackCheck(std::string scenario, std::uint32_t seed) : scenario_(std::move(scenario)), calls_(seed) {
    const auto record = [this](Puppet& puppet, Seconds dt) {
      puppet.update(dt);
      record_.push_back(digestOf(puppet));
    };
    playedPuppet(scenario_, {.update = record});
    Puppet puppet = playedPuppet(scenario_, {.update = [this](Puppet& own, Seconds dt) { update(own, dt); }});
    for (std::uint32_t round = 0; round < 6; ++round) checkAfterCalls(puppet, seed + round);
  }

 private:
  void require(bool same, const std::string& what) const {
    if (!same) throw std::runtime_error(scenario_ + ": frame " + std::to_string(frame_) + ": " + what + " differs");
  }

  void update(Puppet& puppet, Seconds dt) {
    while (others_.size() < 3) others_.emplace_back(puppet.rig());
    Puppet &reader = others_[0], &heir = others_[1], &neighbour = others_[2];
    puppet.snapshot(saved_);
    calls_.make(puppet, 3);
    if (frame_ % 2 == 0) Digest().addDrawing(puppet);
    // Now and then another puppet goes on in its place.
    if (frame_ % 5 == 0) std::swap(puppet, heir);
    puppet.restore(saved_);
    if (frame_ % 3 == 0) {
      neighbour.restore(saved_);
      crowd_.update(std::array{&heir, &puppet, &neighbour}, dt);
    } else {
      puppet.update(dt);
    }
    // Queries would take the puppet off its fast paths, so a copy answers them.
    puppet.snapshot(saved_);
    reader.restore(saved_);
    require(digestOf(reader) == record_.at(frame_), "the pose");
    while (puppet.pollEvent()) continue;
    ++frame_;
  }

  /// Unlike a scenario's frames, this saves with edits that no update has seen.
  void checkAfterCalls(Puppet& puppet, std::uint32_t seed) {
    calls_.make(puppet, 7);
    puppet.snapshot(saved_);
    const auto future = [&](Puppet& own) {
      const std::uint64_t atOnce = seed % 2 == 0 ? digestOf(own) : 0;
      RandomCalls(seed).make(own, 7);
      return std::pair(atOnce, digestOf(own));
    };
    const auto wanted = future(puppet);
    if (others_.empty()) others_.emplace_back(puppet.rig());
    for (Puppet* each : {&puppet, &others_.front()}) {
      calls_.make(*each, 7);
      each->restore(saved_);
      require(future(*each) == wanted, "what follows random calls");
    }
  }

  std::string scenario_;
  RandomCalls calls_;
  std::vector<std::uint64_t> record_;
  std::size_t frame_ = 0;
  std::vector<Puppet> others_;
  PuppetSnapshot saved_;
  Crowd crowd_;
};

}  // namespace butai::test
