#pragma once

#include <vector>

#include <butai/app/prompt.hpp>
#include <butai/scripts/script.hpp>

class OptionsScreen;

namespace demo {

using namespace butai;

/// All that it changes is kept by `App::keepSettings`.
class Options final : public Stage {
  [[nodiscard]] std::vector<AssetRequest> needs() const override;
  void create() override;
  Script rebind(std::size_t action);

  Ref<OptionsScreen> screen_;
};

/// "Press a key or a button."
class ControlPrompt final : public Prompt<Control> {
 public:
  explicit ControlPrompt(Phrase action) : action_(std::move(action)) {}

 private:
  void create() override;
  void update(Seconds elapsed) override;

  Phrase action_;
};

}  // namespace demo
