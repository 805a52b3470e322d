#include "actions/channel.hpp"

#include <algorithm>
#include <cmath>

namespace butai::actions {

double Channel::Factor::doneSoFar() const {
  // A flip, or a curve that overshoots, passes through 0. Dividing by that would blow the rest of the step up.
  const double size = 1 + ((std::abs(full) - 1) * std::clamp(progress, 0.0, 1.0));
  if (!(size > 0)) return 1;
  if (full < 0) return std::copysign(size, now());
  return now() > size / 2 ? now() : size;
}

double Channel::value() const {
  double product = base_;
  for (const Factor& factor : factors_) product *= factor.now() / factor.inBase;
  return product;
}

void Channel::set(double value) {
  base_ = value;
  for (Factor& factor : factors_) {
    if (factor.lasts) factor.inBase = factor.doneSoFar();
  }
}

void Channel::add(double amount) {
  base_ += amount;
  added_ += amount;
}

void Channel::beginTo(const Step& step) {
  latestTo_ = &step;
  added_ = 0;
  multiplied_ = 1;
  for (Factor& factor : factors_) {
    if (!factor.lasts) continue;
    base_ *= factor.doneSoFar() / factor.inBase;
    factor.inBase = factor.doneSoFar();
  }
}

void Channel::setTo(const Step& step, double position) {
  if (latestTo_ == &step) base_ = (position * multiplied_) + added_;
}

void Channel::beginFactor(const Step& step, double full, bool lasts) { factors_.push_back({&step, full, lasts}); }

void Channel::setFactor(const Step& step, double progress) {
  std::ranges::find(factors_, &step, &Factor::step)->progress = progress;
}

void Channel::endFactor(const Step& step) {
  const auto factor = std::ranges::find(factors_, &step, &Factor::step);
  if (factor->lasts) {
    base_ *= factor->now() / factor->inBase;
    multiplied_ *= factor->now() / factor->inBase;
  }
  factors_.erase(factor);
}

}  // namespace butai::actions
