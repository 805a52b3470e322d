#pragma once

#include <butai/butai.hpp>

/// A fox, and a button that makes it jump.
class Meadow : public butai::Stage {
 protected:
  void create() override;

 private:
  int jumps_ = 0;
};
