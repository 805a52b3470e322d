#pragma once

#include "common/command_line.hpp"

/// Each is defined in the folder of its name.
namespace butai::tool {

[[nodiscard]] Command checkCommand();
[[nodiscard]] Command genCommand();
[[nodiscard]] Command iconCommand();
[[nodiscard]] Command inspectCommand();
[[nodiscard]] Command newCommand();
[[nodiscard]] Command packCommand();
[[nodiscard]] Command renderCommand();
[[nodiscard]] Command shipCommand();
[[nodiscard]] Command traceCommand();
[[nodiscard]] Command viewCommand();

/// What `butai` does with no command: starts the demo game beside it, and returns only if it cannot.
[[nodiscard]] Result<> showDemo();

}  // namespace butai::tool
