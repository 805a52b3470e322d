#pragma once

#include <string_view>
#include <vector>

#include "butai/app/prompt.hpp"
#include "butai/scripts/coroutine.hpp"

// The header that a game includes for scripts: all that one can await.

namespace butai {

class Character;
class ClipEntry;
class TrackEntry;
namespace ui {
class Reply;
}  // namespace ui

namespace scripts {

class AnyPress final : public Wait {
 public:
  bool isOver(Run& run) override;
  WaitNeeds skip(Run& /*run*/) override { return WaitNeeds::Player; }
  [[nodiscard]] Control result() const { return pressed_; }

 private:
  Control pressed_ = Key::Enter;
};

class ClickPosition final : public Wait {
 public:
  explicit ClickPosition(const Ref<Node>& node);
  bool isOver(Run& run) override { return click_.isOver(run); }
  WaitNeeds skip(Run& run) override { return click_.skip(run); }
  [[nodiscard]] std::optional<Vec2> result() const;

 private:
  std::shared_ptr<const Vec2> position_;
  Boxed<bool> click_;
};

}  // namespace scripts

/// The end of an action. One that is awaited with no `run` runs on the script's node, and ends with the wait.
[[nodiscard]] scripts::Boxed<> waitFor(const ActionHandle& action);
[[nodiscard]] scripts::Boxed<> waitFor(const Action& action);
/// Until an animation has played through once, or is gone.
[[nodiscard]] scripts::Boxed<> waitFor(const TrackEntry& animation);
[[nodiscard]] scripts::Boxed<> waitFor(const ClipEntry& animation);
[[nodiscard]] scripts::Boxed<> waitFor(const Voice& voice);
/// Gives whether every asset loaded.
[[nodiscard]] scripts::Boxed<bool> waitFor(const Load& load);
/// Gives the index of the choice that was picked; -1 for a line, and if the box was closed first.
[[nodiscard]] scripts::Boxed<int> waitFor(const ui::Reply& reply);
/// One that is not kept in a variable belongs to the wait, and is cancelled with it.
[[nodiscard]] scripts::Boxed<int> waitFor(ui::Reply&& reply);

/// Gives the length of that frame, in the time of the script's node.
[[nodiscard]] inline scripts::NextFrame nextFrame() { return {}; }
/// The next event of this name that the animator keyed. Gives false if the character is removed first.
[[nodiscard]] scripts::Boxed<bool> nextEvent(const Ref<Character>& character, std::string_view name);
/// The next click on a node, or press of a ui::Button by any device. Gives false if it is removed first.
[[nodiscard]] scripts::Boxed<bool> nextClick(const Ref<Node>& node);
/// Gives where the next click or tap on a node falls, in the node's own space; none if it is removed first.
[[nodiscard]] scripts::ClickPosition nextClickPosition(const Ref<Node>& node);
/// The next press of a control or a binding, which it consumes.
[[nodiscard]] scripts::Boxed<> nextPress(Control control);
[[nodiscard]] scripts::Boxed<> nextPress(std::string_view binding);
/// For "press a key": gives the next control that goes down, which nothing else sees.
[[nodiscard]] scripts::AnyPress nextPress();

namespace scripts {

template <class Condition>
class Until final : public Wait {
 public:
  Until(Condition condition, WaitNeeds needs) : condition_(std::move(condition)), needs_(needs) {}
  bool isOver(Run& /*run*/) override { return static_cast<bool>(condition_()); }
  WaitNeeds skip(Run& /*run*/) override { return needs_; }

 private:
  Condition condition_;
  WaitNeeds needs_;
};

template <class T>
class AnswerWait final : public Wait {
 public:
  explicit AnswerWait(Answer<T> answer) : answer_(std::move(answer)) {}
  bool isOver(Run& /*run*/) override { return answer_.finished(); }
  WaitNeeds skip(Run& /*run*/) override { return WaitNeeds::Player; }
  [[nodiscard]] std::optional<T> result() const { return answer_.value(); }

 private:
  Answer<T> answer_;
};

/// Is over when all of its parts are, or any. The outcome is the index of the one that ended it.
class Group final : public NumberedWait {
 public:
  explicit Group(bool needsAll);
  ~Group() override;
  void add(std::unique_ptr<Wait> part);
  bool isOver(Run& run) override;
  WaitNeeds skip(Run& run) override;

  /// Adds what can be awaited, or each element of a vector of such.
  template <class T>
  void addAwaited(T&& awaited) {
    if constexpr (requires { awaited.begin(); }) {
      // An element is a temporary only if its vector is.
      using Element = typename std::remove_cvref_t<T>::value_type;
      using Passed = std::conditional_t<std::is_lvalue_reference_v<T>, Element&, Element&&>;
      for (Element& each : std::remove_cvref_t<T>(std::forward<T>(awaited))) addAwaited(static_cast<Passed>(each));
    } else {
      add(std::make_unique<decltype(toWait(std::forward<T>(awaited)))>(toWait(std::forward<T>(awaited))));
    }
  }

 private:
  std::vector<std::unique_ptr<Wait>> parts_;  ///< Null where one is over.
  bool needsAll_;
};

template <class T, class... Parts>
[[nodiscard]] Boxed<T> groupOf(bool needsAll, Parts&&... parts) {
  auto group = std::make_unique<Group>(needsAll);
  (group->addAwaited(std::forward<Parts>(parts)), ...);
  return Boxed<T>(std::move(group));
}

}  // namespace scripts

/// Gives the answer, or none if the overlay ended without one.
template <class T>
[[nodiscard]] scripts::AnswerWait<T> waitFor(Answer<T> answer) {
  return scripts::AnswerWait<T>(std::move(answer));
}

/// Until a function gives true. Say `WaitNeeds::Player` if only the player can bring that about, so that a skip stops.
template <std::invocable Condition>
[[nodiscard]] scripts::Until<Condition> until(Condition condition, WaitNeeds needs = WaitNeeds::Unknown) {
  static_assert(std::is_trivially_destructible_v<Condition>,
                "Capture with [&]: a script's variables last through its waits, and g++ before 12.3 would destroy "
                "copies twice");
  return {std::move(condition), needs};
}

/// Until all of several have ended. Each is anything that can be awaited, or a vector of such.
template <class... Parts>
[[nodiscard]] scripts::Boxed<> allOf(Parts&&... parts) {
  return scripts::groupOf<void>(true, std::forward<Parts>(parts)...);
}

/// Until the first has ended, whose index it gives; -1 if there are none. Scripts among the others are cancelled.
template <class... Parts>
[[nodiscard]] scripts::Boxed<int> anyOf(Parts&&... parts) {
  return scripts::groupOf<int>(false, std::forward<Parts>(parts)...);
}

namespace ui {
using butai::waitFor;  // So that a Reply finds its own.
}  // namespace ui

}  // namespace butai
