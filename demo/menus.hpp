#pragma once

#include "game.hpp"

namespace demo {

class Title final : public GameStage {
  void create() override;
};

// The rest are overlays: the stage under one is still drawn, and stands still.

class Options final : public GameStage {
  void create() override;
  void update(Seconds elapsed) override;
};

class Pause final : public GameStage {
  void create() override;
  void update(Seconds elapsed) override;
};

class Ending final : public GameStage {
 public:
  Ending(bool won, int cubs) : won_(won), cubs_(cubs) {}

 private:
  void create() override;

  bool won_;
  int cubs_;
};

}  // namespace demo
