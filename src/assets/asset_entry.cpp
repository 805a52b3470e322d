#include "assets/asset_entry.hpp"

#include <algorithm>

namespace butai {

bool AssetEntry::requestAwaited(const Downloads& downloads) {
  float least = 1;
  for (const std::string& file : awaited) least = std::min(least, downloads.request(file));
  if (least < 1) {
    downloaded = std::max(downloaded, least);
    return false;
  }
  awaited.clear();
  return true;
}

Load::Group::~Group() {
  for (const std::shared_ptr<AssetEntry>& entry : entries) {
    if (--entry->waitingGroups == 0 && !entry->isSettled()) entry->cancelJob();
  }
}

bool Load::finished() const { return !group_ || std::ranges::all_of(group_->entries, &AssetEntry::isSettled); }

float Load::progress() const {
  constexpr float kShareOfDownload = 0.9F;
  if (finished()) return 1;
  float done = 0;
  for (const auto& entry : group_->entries) done += entry->isSettled() ? 1 : kShareOfDownload * entry->downloaded;
  return done / static_cast<float>(group_->entries.size());
}

std::vector<Error> Load::errors() const {
  std::vector<Error> errors;
  if (!group_) return errors;
  for (const auto& entry : group_->entries) {
    if (entry->error) errors.push_back(*entry->error);
  }
  return errors;
}

}  // namespace butai
