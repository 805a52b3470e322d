#pragma once

#include <cstddef>
#include <string_view>

#include <fmt/format.h>

#include "tiled/element.hpp"

namespace butai::tiled {

/// Bounds something that a few bytes of a file can ask much of.
class Budget {
 public:
  Budget(std::size_t limit, std::string_view unit) : limit_(limit), unit_(unit) {}

  /// Fails at `where` once the limit is passed.
  void spend(std::size_t amount, const Element& where) {
    if (amount > limit_ - spent_) {
      where.fail(fmt::format("the map is past the limit of {} {}", limit_, unit_), ErrorCode::LimitExceeded);
    }
    spent_ += amount;
  }

  [[nodiscard]] std::size_t spent() const { return spent_; }

 private:
  std::size_t limit_;
  std::string_view unit_;
  std::size_t spent_ = 0;
};

}  // namespace butai::tiled
