#include "rig_c/joined_list.hpp"

#include <algorithm>
#include <limits>

#include "rig_c/objects.hpp"

namespace butai::capi {

ButaiDrawList JoinedList::join(std::span<PuppetObject* const> puppets) {
  outdated_ = outdated_ || members_.size() != puppets.size();
  members_.resize(puppets.size());
  std::uint64_t vertices = 0, indices = 0;
  for (std::size_t i = 0; i < puppets.size(); ++i) {
    const Member now = {puppets[i]->id, puppets[i]->drawList()};
    outdated_ = outdated_ || now.puppet != members_[i].puppet || now.list.revision != members_[i].list.revision;
    members_[i] = now;
    vertices += now.list.vertex_count;
    indices += now.list.index_count;
  }
  // Then no count of bytes overflows 32 bits.
  constexpr std::uint64_t kMost = 1 << 28;
  if (std::max(vertices, indices) > kMost)
    refuse(BUTAI_ERROR_LIMIT_EXCEEDED, "the puppets have too many triangles for one draw list");
  if (outdated_) rebuild(static_cast<std::size_t>(vertices));
  float* to = positions_.data();
  for (const Member& member : members_) to = std::copy_n(member.list.positions, 2 * member.list.vertex_count, to);
  return {.revision = revision_,
          .vertex_count = static_cast<std::int32_t>(vertices),
          .index_count = static_cast<std::int32_t>(indices_.size()),
          .batch_count = static_cast<std::int32_t>(batches_.size()),
          .positions = positions_.data(),
          .uvs = uvs_.data(),
          .colors = colors_.data(),
          .dark_colors = darkColors_.empty() ? nullptr : darkColors_.data(),
          .indices = indices_.data(),
          .batches = batches_.data()};
}

void JoinedList::rebuild(std::size_t vertices) {
  const bool anyDark = std::ranges::any_of(members_, [](const Member& one) { return one.list.dark_colors != nullptr; });
  positions_.resize(2 * vertices);
  uvs_.resize(2 * vertices);
  colors_.resize(4 * vertices);
  darkColors_.resize(anyDark ? 4 * vertices : 0);
  indices_.clear();
  batches_.clear();
  std::size_t first = 0;
  for (const Member& member : members_) {
    const ButaiDrawList& list = member.list;
    std::copy_n(list.uvs, 2 * list.vertex_count, uvs_.data() + (2 * first));
    std::copy_n(list.colors, 4 * list.vertex_count, colors_.data() + (4 * first));
    if (list.dark_colors != nullptr) {
      std::copy_n(list.dark_colors, 4 * list.vertex_count, darkColors_.data() + (4 * first));
    } else if (anyDark) {
      std::fill_n(darkColors_.data() + (4 * first), 4 * list.vertex_count, std::uint8_t{0});
    }
    for (ButaiBatch batch : std::span(list.batches, static_cast<std::size_t>(list.batch_count))) {
      batch.first_vertex += static_cast<std::int32_t>(first);
      addBatch(batch, list.indices + batch.first_index);
    }
    first += list.vertex_count;
  }
  ++revision_;
  outdated_ = false;
}

void JoinedList::addBatch(ButaiBatch batch, const std::uint16_t* indices) {
  const std::int32_t end = batch.first_vertex + batch.vertex_count;
  const auto continues = [&](const ButaiBatch& last) {
    return last.rig == batch.rig && last.page == batch.page && last.blend == batch.blend &&
           end - last.first_vertex <= std::numeric_limits<std::uint16_t>::max();
  };
  const std::size_t firstIndex = indices_.size();
  if (batches_.empty() || !continues(batches_.back()))
    batches_.push_back(
        {batch.rig, batch.page, batch.blend, 0, batch.first_vertex, 0, static_cast<std::int32_t>(firstIndex), 0});
  ButaiBatch& joined = batches_.back();
  joined.has_dark |= batch.has_dark;
  joined.vertex_count = end - joined.first_vertex;
  joined.index_count += batch.index_count;
  const std::int32_t shift = batch.first_vertex - joined.first_vertex;
  indices_.resize(firstIndex + batch.index_count);
  std::transform(indices, indices + batch.index_count, indices_.data() + firstIndex,
                 [shift](std::uint16_t index) { return static_cast<std::uint16_t>(index + shift); });
}

}  // namespace butai::capi
