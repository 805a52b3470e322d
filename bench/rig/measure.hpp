#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "workload.hpp"

/// Each measurement gives one line of JSON.
namespace butai::bench {

/// One untimed pass for the checksum and the counts, then `runs` timed ones. On one thread the times are its
/// processor time, and on several the wall clock's.
[[nodiscard]] std::string measureWorkload(const Workload& workload, std::uint32_t runs, std::uint32_t threads);

/// A line for each thing that games commonly do to a workload's puppets: its time over that of the plain workload.
[[nodiscard]] std::vector<std::string> measureVariants(const Workload& workload, std::uint32_t runs);

/// A workload's time on portable rigs over that on ordinary ones.
[[nodiscard]] std::string measurePortable(const Workload& workload, std::uint32_t runs);

/// Saving and restoring one puppet.
[[nodiscard]] std::string measureSnapshots(const RigFiles& files);

/// Loading from memory, building an animation's tables, and making an instance.
[[nodiscard]] std::string measureLoading(const RigFiles& files);

}  // namespace butai::bench
