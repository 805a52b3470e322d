#include "actions/plan.hpp"

#include <algorithm>
#include <iterator>

namespace butai {

using actions::Plan;

Plan::~Plan() {
  while (!parts.empty()) {
    const Action last = std::move(parts.back());
    parts.pop_back();
    if (last.plan_.use_count() == 1) {
      std::ranges::move(std::exchange(last.plan_->parts, {}), std::back_inserter(parts));
    }
  }
}

Action Plan::wrap(Plan plan) {
  Action action;
  action.plan_ = std::make_shared<Plan>(std::move(plan));
  return action;
}

Action Plan::ofStep(Builder builder) {
  Plan plan(Kind::Step);
  plan.builder = std::move(builder);
  return wrap(std::move(plan));
}

const Plan& Plan::of(const Action& action) {
  static const Plan kNothing(Kind::Sequence);
  return action.plan_ ? *action.plan_ : kNothing;
}

Action sequence(std::vector<Action> parts) { return Plan::wrap(Plan(Plan::Kind::Sequence, std::move(parts))); }

Action parallel(std::vector<Action> parts) { return Plan::wrap(Plan(Plan::Kind::Parallel, std::move(parts))); }

Action repeat(Action action, int times) {
  if (times <= 0) return {};
  Plan plan(Plan::Kind::Repeat, {std::move(action)});
  plan.times = times;
  return Plan::wrap(std::move(plan));
}

Action repeatForever(Action action) { return Plan::wrap(Plan(Plan::Kind::Forever, {std::move(action)})); }

Action lazy(std::function<Action(Node&)> make) {
  if (!make) return {};
  Plan plan(Plan::Kind::Lazy);
  plan.make = std::move(make);
  return Plan::wrap(std::move(plan));
}

Action ease(Action action, Easing easing) {
  Plan plan(Plan::Kind::Modifiers, {std::move(action)});
  plan.modifiers.easing = std::make_shared<const Easing>(std::move(easing));
  return Plan::wrap(std::move(plan));
}

Action speed(Action action, double factor) {
  Plan plan(Plan::Kind::Modifiers, {std::move(action)});
  plan.modifiers.speed = factor > 0 ? factor : 0;
  return Plan::wrap(std::move(plan));
}

}  // namespace butai
