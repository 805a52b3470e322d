#pragma once

#include <string>
#include <vector>

#include <butai/app/prompt.hpp>
#include <butai/scripts/script.hpp>

namespace demo {

using namespace butai;

class Title final : public Stage {
  [[nodiscard]] std::vector<AssetRequest> needs() const override;
  void create() override;
  Script bringInFox(Ref<Node> spot);
  Script startStory();

  Load later_;
};

/// Asks for the hero's name.
class Naming final : public Prompt<std::string> {
  [[nodiscard]] std::vector<AssetRequest> needs() const override;
  void create() override;
};

}  // namespace demo
