#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace butai::saves {

using TimePoint = std::chrono::system_clock::time_point;

/// Such as "2030-01-31T09:05:00.250Z".
[[nodiscard]] std::string timestampOf(TimePoint time);
/// Zero for any other text.
[[nodiscard]] TimePoint parseTimestamp(std::string_view text);
/// Such as "2030-01-31 18:05", in the system's time zone.
[[nodiscard]] std::string localTimeText(TimePoint time);

}  // namespace butai::saves
