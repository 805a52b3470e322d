#pragma once

#include "butai/ui/widget.hpp"
#include "butai/ui/wording.hpp"

namespace butai::ui {

/// One of several options: between a left and a right arrow, as tabs, or as radio buttons.
class Choice : public Widget {
 public:
  /// Takes its options, style and selection from the data's properties.
  Choice(Scene& scene, tiled::WidgetData data);
  ~Choice() override;

  /// What each says. Phrases follow the language. The selection keeps its index if it can.
  [[nodiscard]] const std::vector<std::string>& options() const;
  void setOptions(const Choices& options);
  /// An index past the last option is the last. With no options it is 0.
  [[nodiscard]] std::size_t selected() const;
  void setSelected(std::size_t index);

  /// Adds a handler for each change that the player makes. `setSelected` calls none.
  void onChange(std::function<void(std::size_t index)> handler);

  [[nodiscard]] bool focusable() const override { return enabled(); }

 protected:
  void changed(const tiled::WidgetData& before) override;
  void resized() override;
  void enabledChanged() override;
  void focusChanged() override;
  bool navigate(IVec2 direction) override;
  void activate() override;
  [[nodiscard]] bool takesPointer() const override { return opacity() > 0; }
  void draw(Canvas& canvas) override;
  void removed() override;

 private:
  void takeLook();
  void followOptions();
  void makeLabels();
  void followFrame();
  void clickAt(Vec2 point);
  void chooseNeighbour(int step, bool loops);
  void choose(std::size_t index, MenuSound sound);

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace butai::ui
