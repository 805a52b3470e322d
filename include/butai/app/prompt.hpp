#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "butai/app/app.hpp"

namespace butai {

/// What a Prompt ends with. It may be kept for ever.
template <class T>
class Answer {
 public:
  /// Whether the overlay is gone, or will never come.
  [[nodiscard]] bool finished() const { return prompt_.expired(); }
  /// None unless the overlay has called `finish`.
  [[nodiscard]] const std::optional<T>& value() const { return *value_; }

 private:
  template <class>
  friend class Prompt;

  std::weak_ptr<const void> prompt_;
  std::shared_ptr<std::optional<T>> value_ = std::make_shared<std::optional<T>>();
};

/// An overlay that ends with a T, such as a shop or a yes-or-no question. `App::ask` opens one.
template <class T>
class Prompt : public Stage {
 public:
  Prompt() { answer_.prompt_ = lifetime_; }

  [[nodiscard]] const Answer<T>& answer() const { return answer_; }
  /// Gives the answer and pops the top stage. Only the first call counts.
  void finish(T value, const Transition& transition = {}) {
    if (*answer_.value_) return;
    answer_.value_->emplace(std::move(value));
    app().pop(transition);
  }

 private:
  std::shared_ptr<const void> lifetime_ = std::make_shared<char>();
  Answer<T> answer_;
};

}  // namespace butai
