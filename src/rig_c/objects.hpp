#pragma once

// The objects that several parts of the C API use.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "butai/rig/internal/direct_access.hpp"
#include "butai/rig/puppet.hpp"
#include "rig_c/calls.hpp"
#include "rig_c/ids.hpp"

namespace butai::capi {

struct RigObject final : ObjectOf<Kind::Rig> {
  explicit RigObject(Rig loaded);

  Rig rig;
  std::vector<std::string> warnings;
};

struct PuppetObject final : ObjectOf<Kind::Puppet> {
  explicit PuppetObject(const RigObject& source) : puppet(source.rig), direct(puppet), rig(source.id) {}

  /// A dead one for any id but that of a live entry of this puppet.
  [[nodiscard]] TrackEntry findEntry(ButaiEntry entry) const;

  /// All but its `size`.
  [[nodiscard]] ButaiDrawList drawList();

  Puppet puppet;
  rig::DirectAccess direct;
  ButaiRig rig;
  std::uint32_t revision = 0;
  std::optional<std::uint64_t> batchesRevision;  ///< That of the DrawList that `batches` were made from.
  std::vector<ButaiBatch> batches;
  std::vector<Vec2> outline;  ///< Working memory for a slot's vertices.
};

[[nodiscard]] inline ButaiEntry entryId(std::uint32_t number) { return kEntryBit | static_cast<std::int32_t>(number); }
/// 0 for a dead entry.
[[nodiscard]] inline ButaiEntry idOf(const TrackEntry& entry) {
  return entry ? entryId(rig::DirectAccess::numberOf(entry)) : 0;
}

[[nodiscard]] inline const Rig& rigOf(ButaiRig id) { return get<RigObject>(id).rig; }
[[nodiscard]] inline Puppet& puppetOf(ButaiPuppet id) { return get<PuppetObject>(id).puppet; }

/// An index for the C++ API, which checks its range.
[[nodiscard]] inline NameOrIndex byIndex(std::int32_t index) {
  passOnFailure(index);
  return index;
}

/// -1 for none.
[[nodiscard]] std::int32_t attachmentOf(const Slot& slot);

/// Channel 0 is red and channel 3 alpha.
[[nodiscard]] double channelOf(const Color& color, std::int32_t channel);
[[nodiscard]] Color withChannel(Color color, std::int32_t channel, double value);

}  // namespace butai::capi
