#include <stdexcept>

#include <fmt/format.h>

#include "scripts/run.hpp"

namespace butai {

Wait::~Wait() = default;

namespace scripts {

void Promise::unhandled_exception() { thrown_ = std::current_exception(); }

void Promise::rethrow() {
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

Coroutine::Coroutine(Coroutine&& other) noexcept
    : handle_(std::exchange(other.handle_, nullptr)), promise_(other.promise_), captures_(std::move(other.captures_)) {}

Coroutine& Coroutine::operator=(Coroutine&& other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(promise_, other.promise_);
  captures_.swap(other.captures_);
  return *this;
}

Coroutine::~Coroutine() {
  if (handle_) enter(Entry::Destroy);
}

// In a coroutine with no variables, g++ before 12.3 puts the condition of an `if (co_await ...)` at the head of the
// frame. The handle that the promise gives then points at the two entry functions, as it should, but not at the frame
// that they take.
void Coroutine::enter(Entry entry) const {
  if (handle_.address() == promise_->frame_) return entry == Entry::Resume ? handle_.resume() : handle_.destroy();
  static_cast<void (**)(void*)>(handle_.address())[static_cast<int>(entry)](promise_->frame_);
}

void Coroutine::keep(std::shared_ptr<void> lambda) {
  // A lambda may return the script of another, which is kept already.
  captures_ = std::make_shared<std::pair<std::shared_ptr<void>, std::shared_ptr<void>>>(std::move(lambda), captures_);
}

// Every `co_await` suspends to here, so the stack is as deep as scripts are nested and no deeper, and a script that
// was cancelled or lost its node while it executed is never resumed again.
bool Coroutine::isOver(Run& run) {
  if (!handle_) throw std::logic_error("a Script was run or awaited after it had been moved from");
  Promise& own = *promise_;
  while (!handle_.done()) {
    if (own.waiting_ != nullptr) {
      try {
        if (!run.isLive() || !own.waiting_->isOver(run)) return false;
      } catch (...) {
        own.thrown_ = std::current_exception();
      }
      own.waiting_ = nullptr;
    }
    if (!run.isLive() || run.resumesLeft-- <= 0) return false;
    enter(Entry::Resume);
    if (!own.thrown_) run.trace.clear();
  }
  if (!own.thrown_) return true;
  run.trace += fmt::format("{}{}:{} ({})", run.trace.empty() ? "after " : ", awaited at ", own.reached_.file_name(),
                           own.reached_.line(), own.reached_.function_name());
  own.rethrow();
  return true;
}

WaitNeeds Coroutine::skip(Run& run) {
  return promise_->waiting_ != nullptr ? promise_->waiting_->skip(run) : WaitNeeds::Time;
}

}  // namespace scripts
}  // namespace butai
