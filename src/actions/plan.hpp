#pragma once

#include <functional>
#include <vector>

#include "actions/step.hpp"

namespace butai::actions {

/// What an Action holds: a step, or a way of running other actions. Steps may point into their plan.
struct Plan {
  enum class Kind : std::uint8_t { Step, Sequence, Parallel, Repeat, Forever, Lazy, Modifiers };
  using Builder = std::function<std::unique_ptr<Step>(const Modifiers&)>;

  explicit Plan(Kind chosen, std::vector<Action> inner = {}) : kind(chosen), parts(std::move(inner)) {}
  /// Frees its parts in a loop, since a game may nest actions to any depth.
  ~Plan();
  Plan(Plan&&) = default;

  [[nodiscard]] static Action wrap(Plan plan);
  [[nodiscard]] static Action ofStep(Builder builder);
  /// An empty action is an empty sequence.
  [[nodiscard]] static const Plan& of(const Action& action);

  Kind kind;
  std::vector<Action> parts;
  Builder builder;                    ///< Of a Step.
  std::function<Action(Node&)> make;  ///< Of a Lazy.
  int times = 0;                      ///< Of a Repeat.
  Modifiers modifiers;                ///< Of a Modifiers, laid over those that it is in.
};

}  // namespace butai::actions
