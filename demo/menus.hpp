#pragma once

#include <butai/scripts/script.hpp>

#include "story.hpp"

// Overlays: the stage under one is still drawn, and stands still.

namespace demo {

/// Yes or no.
class Question final : public Prompt<bool> {
 public:
  explicit Question(Phrase question) : question_(std::move(question)) {}

 private:
  void create() override;

  Phrase question_;
};

class Pause final : public Stage {
 public:
  /// The game can be saved only over a `village`.
  explicit Pause(SharedStory story, const Stage* village = nullptr) : story_(std::move(story)), village_(village) {}

 private:
  void create() override;
  void update(Seconds elapsed) override;
  void overlayOpened() override { root().setVisible(false); }
  void overlayClosed() override { root().setVisible(true); }
  Script leave();

  SharedStory story_;
  const Stage* village_;
};

/// How the level went.
class Outcome final : public Stage {
 public:
  Outcome(SharedStory story, bool won, int cubs) : story_(std::move(story)), won_(won), cubs_(cubs) {}

 private:
  void create() override;

  SharedStory story_;
  bool won_;
  int cubs_;
};

/// The end of the story. The festival goes on behind it.
class Ending final : public Prompt<bool> {
 public:
  explicit Ending(std::string hero) : hero_(std::move(hero)) {}

 private:
  void create() override;

  std::string hero_;
};

}  // namespace demo
