#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tiled/element.hpp"

namespace butai::tiled {

/// What is stale in a file, and left out. Finding a line takes a pass over the text, so only the first are kept.
class Warnings {
 public:
  void add(Error warning) {
    if (!isFull()) kept_.push_back(std::move(warning));
  }

  void add(const Element& where, std::string cause, std::string remedy = {}) {
    try {
      if (!isFull()) where.fail(std::move(cause), ErrorCode::Malformed, std::move(remedy));
    } catch (Failure& placed) {
      kept_.push_back(std::move(placed.error));
    }
  }

  [[nodiscard]] bool isFull() const { return kept_.size() >= kMost; }

  [[nodiscard]] std::vector<Error> take(const std::string& file) {
    if (isFull()) kept_.push_back({.file = file, .cause = "any further warnings are not listed"});
    return std::move(kept_);
  }

 private:
  static constexpr std::size_t kMost = 100;

  std::vector<Error> kept_;
};

}  // namespace butai::tiled
