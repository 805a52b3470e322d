#pragma once

#include <cstdint>
#include <string>

#include "workload.hpp"

/// Each measurement gives one line of JSON.
namespace butai::bench {

/// One untimed pass for the checksum and the counts, then `runs` timed ones. On one thread the times are its
/// processor time, and on several the wall clock's.
[[nodiscard]] std::string measureWorkload(const Workload& workload, std::uint32_t runs, std::uint32_t threads);

/// Loading from memory, building an animation's tables, and making an instance.
[[nodiscard]] std::string measureLoading(const RigFiles& files);

}  // namespace butai::bench
