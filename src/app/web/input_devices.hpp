#pragma once

#include <memory>

#include "app/input_devices.hpp"

namespace butai {

[[nodiscard]] std::unique_ptr<InputDevices> openPageDevices(Input& input);

}  // namespace butai
