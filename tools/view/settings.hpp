#pragma once

#include "butai/saves/store.hpp"
#include "view/panel_edge.hpp"

namespace butai::tool {

/// What the viewer remembers from run to run: the language, and the sizes that the user gave the panels.
class ViewerSettings {
 public:
  /// Sets the language to the stored one, or else to the system's.
  explicit ViewerSettings(const Store& store);

  /// False on a system with no Japanese font.
  [[nodiscard]] bool offersJapanese() const { return offersJapanese_; }
  void switchLanguage() const;
  /// Stores what has changed, and gives a failure once.
  [[nodiscard]] Result<> save();

  PanelEdge left{PanelEdge::Side::Left, 240, 160};
  PanelEdge right{PanelEdge::Side::Right, 300, 280};
  PanelEdge bottom{PanelEdge::Side::Bottom, 170, 120};

 private:
  using Sizes = std::array<std::optional<float>, 3>;

  Store store_;
  Sizes stored_;
  bool offersJapanese_;
  bool hasFailed_ = false;
};

}  // namespace butai::tool
