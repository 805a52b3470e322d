#pragma once

#include <memory>

#include "butai/app/stage.hpp"

namespace butai {

/// A ring of pulsing dots over a progress bar.
[[nodiscard]] std::unique_ptr<Stage> makeDefaultWaitingStage();

}  // namespace butai
