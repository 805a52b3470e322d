#pragma once

#include <string>
#include <vector>

#include <butai/scene/character.hpp>
#include <butai/scene/layer.hpp>

#include "story.hpp"

class TalkScreen;

namespace demo {

/// The message box, between portraits of the hero and of whoever else speaks. A line directs its speaker's portrait
/// with tags: `[@mood=sad]` lasts, and `[@act=nod]` plays once.
class Conversation final : public Layer {
 public:
  Conversation(Scene& scene, SharedStory story);

  /// `who` is a skin of the villagers' rig, or empty for the narrator. Every line may use the hero's `{name}`.
  ui::Reply say(const std::string& who, const std::string& key, const std::optional<Placeholder>& value = {});
  /// The player's own lines, of which cancelling picks the second. `question` stays on show beside them.
  ui::Reply ask(const std::string& who, const std::string& question, const std::string& first,
                const std::string& second);
  /// Black bars, for a cut-scene.
  void setLetterboxed(bool on) { letterboxed_ = on; }
  [[nodiscard]] const Ref<ui::MessageBox>& box() const;

 private:
  struct Portrait {
    Ref<Node> frame;
    Ref<Character> actor;
    float home = 0;
    float away = 0;  ///< Off the screen.
    bool present = false;
  };

  void update(Seconds elapsed) override;
  void act(const TextTag& tag);
  void move(Portrait& portrait, float share);

  SharedStory story_;
  Ref<TalkScreen> screen_;
  Portrait hero_;
  Portrait other_;
  Portrait* speaker_ = nullptr;
  std::string mood_ = "calm";
  double silence_ = 0;
  bool letterboxed_ = false;
};

}  // namespace demo
