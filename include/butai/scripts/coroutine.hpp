#pragma once

#include <concepts>
#include <coroutine>
#include <exception>
#include <memory>
#include <optional>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>

#include "butai/scripts/wait.hpp"

namespace butai {

class Node;
namespace scripts {
struct Lambdas;
}  // namespace scripts
template <class T>
class ScriptOf;

/// A coroutine that takes game time. It does nothing until it is given to `run`, or awaited by another script.
/// A `ScriptOf<T>` also gives its `co_return` value to the script that awaits it.
using Script = ScriptOf<void>;

/// The parameter of a lambda that is a script and has captures: `run([this](KeepCaptures) -> Script { ... })`.
/// Only Butai can call such a lambda, and it keeps the captures for as long as the script.
class KeepCaptures {
  friend struct scripts::Lambdas;
  KeepCaptures() = default;
};

/// Names one running of a script. Dropping it stops nothing, and once the script is over every call is harmless.
class ScriptHandle {
 public:
  ScriptHandle() = default;

  /// False once it has ended, thrown or was cancelled, or its node is removed.
  [[nodiscard]] bool running() const;
  explicit operator bool() const { return running(); }
  /// Ends it and runs its destructors: at once, or if it is executing, at its next `co_await`.
  void cancel() const;
  /// Plays the game on unseen and unheard, until the script ends or needs the player.
  void skip() const;
  [[nodiscard]] bool skipping() const;

 private:
  friend struct scripts::Run;
  friend scripts::Boxed<> waitFor(const ScriptHandle& script);

  std::weak_ptr<scripts::Run> run_;
};

template <std::derived_from<Wait> W>
[[nodiscard]] W waitFor(W wait) {
  return wait;
}
[[nodiscard]] scripts::Boxed<> waitFor(const ScriptHandle& script);

namespace scripts {

struct Lambdas {
  /// Calls a lambda that gives a script, and keeps it with that script.
  template <class Lambda>
  static auto call(Lambda lambda) {
    const auto kept = std::make_shared<Lambda>(std::move(lambda));
    auto script = (*kept)(KeepCaptures());
    script.keep(kept);
    return script;
  }
};

template <class T>
[[nodiscard]] auto toWait(T&& awaited) {
  if constexpr (std::convertible_to<T, Seconds>) {
    return Delay(awaited);
  } else if constexpr (std::invocable<T, KeepCaptures>) {
    return Lambdas::call(std::forward<T>(awaited));
  } else {
    return waitFor(std::forward<T>(awaited));
  }
}

/// The part of a script's promise that is the same for all.
class Promise {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the language names these.
  template <class W>
  class Awaiter : public std::suspend_always {
   public:
    Awaiter(Promise& promise, W wait) : promise_(&promise), wait_(std::move(wait)) {}
    void await_suspend(std::coroutine_handle<> /*script*/) { promise_->waiting_ = &wait_; }
    auto await_resume() {
      promise_->rethrow();
      return wait_.result();
    }

   private:
    Promise* promise_;
    W wait_;
  };

  struct FirstAwaiter : std::suspend_always {
    void await_suspend(std::coroutine_handle<> script) const noexcept { promise->frame_ = script.address(); }
    Promise* promise;
  };

  FirstAwaiter initial_suspend(std::source_location start = std::source_location::current()) {
    reached_ = start;
    return {{}, this};
  }
  std::suspend_always final_suspend() noexcept { return {}; }
  void unhandled_exception();
  template <class T>
  auto await_transform(T&& awaited, std::source_location place = std::source_location::current()) {
    reached_ = place;
    return Awaiter<decltype(toWait(std::forward<T>(awaited)))>(*this, toWait(std::forward<T>(awaited)));
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  friend class Coroutine;
  void rethrow();

  void* frame_ = nullptr;
  Wait* waiting_ = nullptr;  ///< It is in the coroutine's frame.
  std::exception_ptr thrown_;
  std::source_location reached_;
};

/// Owns a coroutine, and moves it on whenever it is asked whether it is over.
class Coroutine : public Wait {
 public:
  Coroutine(std::coroutine_handle<> handle, Promise& promise) : handle_(handle), promise_(&promise) {}
  Coroutine(Coroutine&& other) noexcept;
  Coroutine& operator=(Coroutine&& other) noexcept;
  ~Coroutine() override;

  bool isOver(Run& run) final;
  WaitNeeds skip(Run& run) final;
  /// Holds a lambda whose captures it uses.
  void keep(std::shared_ptr<void> lambda);

 protected:
  [[nodiscard]] Promise& promise() const { return *promise_; }

 private:
  enum class Entry : unsigned char { Resume, Destroy };
  void enter(Entry entry) const;

  std::coroutine_handle<> handle_;
  Promise* promise_;
  std::shared_ptr<void> captures_;
};

[[nodiscard]] ScriptHandle start(Node& owner, Coroutine script);

// NOLINTBEGIN(readability-identifier-naming)
template <class T>
struct PromiseOf : Promise {
  void return_value(T given) { value.emplace(std::move(given)); }
  std::optional<T> value;
};
template <>
struct PromiseOf<void> : Promise {
  void return_void() {}
};

template <class T>
concept Closure = std::is_class_v<T> && !std::is_polymorphic_v<T> && requires { &T::operator(); };

/// A parameter that a temporary can be bound to. A node or a stage is never one.
template <class Param, class Bare = std::remove_cvref_t<Param>>
constexpr bool kMayDangle = std::is_same_v<Bare, std::string_view> || std::is_rvalue_reference_v<Param> ||
                            (std::is_same_v<Param, const Bare&> && !std::is_polymorphic_v<Bare>);

/// The first parameter is the object, of a member function or a lambda.
template <class First = int, class... Rest>
void checkParameters() {
  using Object = std::remove_cvref_t<First>;
  constexpr bool kIsLambda = std::is_reference_v<First> && Closure<Object>;
  if constexpr (kIsLambda) {
    static_assert(std::is_empty_v<Object> || (std::is_same_v<Rest, KeepCaptures> || ...),
                  "This lambda's captures would end before its script. Give it a butai::KeepCaptures parameter, and "
                  "pass the lambda itself to run or co_await: run([this](KeepCaptures) -> Script { ... })");
  }
  static_assert((kIsLambda || !kMayDangle<First>) && !(kMayDangle<Rest> || ...),
                "A script outlives the temporaries of its call. Take parameters by value, std::string for "
                "std::string_view, and leave const off a member function");
}

template <class T, class... Params>
struct CheckedPromise : PromiseOf<T> {
  CheckedPromise() {}  // NOLINT(modernize-use-equals-default): an aggregate would be made from the parameters.
  ScriptOf<T> get_return_object() {
    // Here, and not in the class, since a lambda's type is incomplete while its body is read.
    checkParameters<Params...>();
    return {std::coroutine_handle<CheckedPromise>::from_promise(*this), *this};
  }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace scripts

template <class T>
class [[nodiscard]] ScriptOf final : public scripts::Coroutine {
 public:
  using Coroutine::Coroutine;

  T result() {
    if constexpr (!std::is_void_v<T>) return std::move(*static_cast<scripts::PromiseOf<T>&>(promise()).value);
  }
};

/// What `Node::run` calls.
template <class T>
ScriptHandle startScript(Node& owner, T&& script) {
  return scripts::start(owner, scripts::toWait(std::forward<T>(script)));
}

}  // namespace butai

template <class T, class... Params>
struct std::coroutine_traits<butai::ScriptOf<T>, Params...> {
  using promise_type = butai::scripts::CheckedPromise<T, Params...>;
};
