#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "butai/core/workers.hpp"
#include "butai/rig/puppet.hpp"

namespace butai {

/// Updates many puppets at once. It sorts them by rig and poses several in each SIMD register, so they may come in
/// any order and play anything. Each puppet gets bit for bit the result of its own `update`.
///
/// A crowd owns no puppets, only working memory: keep one, and give it each frame's list.
class Crowd {
 public:
  /// With a scheduler, which must outlive the crowd, the work is spread over its threads.
  explicit Crowd(Scheduler* scheduler = nullptr);
  ~Crowd();
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;

  /// Updates each puppet once, then calls their event handlers, in the list's order and on this thread.
  void update(std::span<Puppet> puppets, Seconds dt);
  /// The same by pointer. Null pointers and repeats are passed over.
  void update(std::span<Puppet* const> puppets, Seconds dt);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

/// The instruction set that rigs run on, such as "AVX2": the best that the processor has. Setting the environment
/// variable BUTAI_SIMD to "baseline" chooses the one that every processor of its kind has, as a portable rig does.
[[nodiscard]] std::string_view simdTarget();

}  // namespace butai
