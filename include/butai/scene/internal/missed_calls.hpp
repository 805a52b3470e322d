#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "butai/rig/rig.hpp"

namespace butai {

/// A NameOrIndex that outlives the call it was given to.
class KeptName {
 public:
  explicit KeptName(NameOrIndex given) : name_(given.name), index_(given.index) {}
  operator NameOrIndex() const { return index_ ? NameOrIndex(*index_) : NameOrIndex(name_); }

 private:
  std::string name_;
  std::optional<std::size_t> index_;
};

/// What a node was asked to play while its file was missing, to be asked again once the file has loaded.
class MissedCalls {
 public:
  /// These stand in for a track's number.
  static constexpr int kSkins = -1, kMixes = -2;

  void add(int track, std::function<void()> call) { calls_.emplace_back(track, std::move(call)); }
  void forget(int track) {
    std::erase_if(calls_, [track](const auto& call) { return call.first == track; });
  }
  void replay() {
    for (const auto& call : std::exchange(calls_, {})) call.second();
  }

 private:
  std::vector<std::pair<int, std::function<void()>>> calls_;
};

}  // namespace butai
