#pragma once

#include <vector>

#include <butai/scripts/script.hpp>

#include "story.hpp"

class SlotsScreen;

namespace demo {

/// The three save slots.
class Slots : public Stage {
 protected:
  [[nodiscard]] std::vector<AssetRequest> needs() const override;
  void create() override;
  virtual Script choose(Store slot) = 0;
  [[nodiscard]] const Ref<SlotsScreen>& screen() const { return screen_; }

 private:
  [[nodiscard]] Store slotAt(std::size_t index) const;

  Ref<SlotsScreen> screen_;
};

class LoadSlots final : public Slots {
  void create() override;
  Script choose(Store slot) override;
};

class SaveSlots final : public Slots {
 public:
  /// `pictured` gives the thumbnail, and lies under this overlay.
  SaveSlots(SharedStory story, const Stage& pictured) : story_(std::move(story)), pictured_(&pictured) {}

 private:
  Script choose(Store slot) override;

  SharedStory story_;
  const Stage* pictured_;
};

}  // namespace demo
