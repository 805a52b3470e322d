#include "saves/timestamp.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "butai/core/internal/number.hpp"

namespace butai::saves {

namespace chrono = std::chrono;

std::string timestampOf(TimePoint time) {
  const chrono::sys_days day = chrono::floor<chrono::days>(time);
  const chrono::year_month_day date(day);
  const chrono::hh_mm_ss clock(chrono::floor<chrono::milliseconds>(time - day));
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
}

TimePoint parseTimestamp(std::string_view text) {
  const auto part = [text](std::size_t at, std::size_t length) {
    return parseNumber<unsigned>(text.substr(std::min(at, text.size()), length)).value_or(0);
  };
  const auto year = static_cast<int>(part(0, 4));
  const chrono::year_month_day date{chrono::year(year), chrono::month(part(5, 2)), chrono::day(part(8, 2))};
  // A clock that counts nanoseconds ends in 2262.
  if (!text.ends_with('Z') || !date.ok() || year < 1970 || year > 2261) return {};
  return TimePoint(chrono::sys_days(date)) + chrono::hours(part(11, 2)) + chrono::minutes(part(14, 2)) +
         chrono::seconds(part(17, 2)) + chrono::milliseconds(part(20, 3));
}

std::string localTimeText(TimePoint time) {
  const std::time_t seconds = chrono::system_clock::to_time_t(time);
  std::tm local = {};
#ifdef _WIN32
  localtime_s(&local, &seconds);
#else
  localtime_r(&seconds, &local);
#endif
  return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday,
                     local.tm_hour, local.tm_min);
}

}  // namespace butai::saves
