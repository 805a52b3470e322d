#include <algorithm>
#include <utility>

#include "ui/message_box_impl.hpp"

namespace butai::ui {

bool Reply::finished() const { return !state_ || state_->finished; }
bool Reply::cancelled() const { return !state_ || state_->cancelled; }
std::optional<std::size_t> Reply::choice() const { return state_ ? state_->choice : std::nullopt; }

void Reply::onFinish(std::function<void(const Reply&)> handler) const {
  if (!handler) return;
  if (finished()) return handler(*this);
  state_->handlers.push_back(std::move(handler));
}

bool Reply::hurry() const {
  if (finished()) return true;
  Message& box = *state_->box;
  if (box.impl_->offersChoices()) return false;
  box.advance();
  return true;
}

void Reply::cancel() const {
  if (finished() || !state_->box->alive()) return;
  Message::Impl& box = *state_->box->impl_;
  state_->cancelled = true;
  const auto step = std::ranges::find(box.steps, state_, [](const auto& each) { return each.reply.state_; });
  if (step == box.steps.begin() && box.started) {
    if (box.saysLine()) box.clearLine();
    return box.finish();
  }
  const Reply reply = *this;
  box.steps.erase(step);
  reply.state_->finished = true;
  for (const auto& handler : std::exchange(reply.state_->handlers, {})) handler(reply);
}

}  // namespace butai::ui
