// Waits for animations, their events, clicks and messages.

#include <algorithm>
#include <vector>

#include "butai/scene/character.hpp"
#include "butai/scene/model.hpp"
#include "butai/scripts/script.hpp"
#include "butai/ui/message_box.hpp"
#include "butai/ui/widgets.hpp"
#include "scripts/polled.hpp"

namespace butai {
namespace scripts {
namespace {

using EventCount = std::shared_ptr<std::uint64_t>;

/// Counts what happens to nodes. A handler cannot be taken off a node, so all waits for one thing share one.
class EventCounters final : public System {
 public:
  explicit EventCounters(Scene& /*scene*/) {}

  /// `listen` adds the handler. A click has no name.
  template <class Listen>
  EventCount counter(Node& node, const std::optional<std::string>& name, Listen listen) {
    const auto found = std::ranges::find_if(
        counters_, [&](const Counter& each) { return each.node.get() == &node && each.name == name; });
    if (found != counters_.end()) return found->count;
    EventCount count = std::make_shared<std::uint64_t>();
    counters_.push_back({node, name, count});
    listen([count](const auto&... /*event*/) { ++*count; });
    return count;
  }

  void update(Seconds /*elapsed*/) override {
    std::erase_if(counters_, [](const Counter& each) { return !each.node; });
  }

 private:
  struct Counter {
    Ref<Node> node;
    std::optional<std::string> name;
    EventCount count;
  };

  std::vector<Counter> counters_;
};

template <class Listen>
Boxed<bool> nextOf(const Ref<Node>& node, const std::optional<std::string>& name, WaitNeeds needs, Listen listen) {
  const EventCount count = node->alive() ? node->scene().system<EventCounters>().counter(*node, name, listen)
                                         : std::make_shared<std::uint64_t>();
  return polled<bool>(needs, [node, count, before = *count](Run& /*run*/, int& happened) {
    happened = *count != before ? 1 : 0;
    return happened != 0 || !node;
  });
}

template <class Entry>
Boxed<> endOf(const Entry& entry) {
  return polled(WaitNeeds::Time, [entry](Run& /*run*/, int& /*outcome*/) { return !entry || entry.finished(); });
}

class ReplyWait final : public NumberedWait {
 public:
  ReplyWait(ui::Reply reply, bool owns) : reply_(std::move(reply)), owns_(owns) {}
  ~ReplyWait() override {
    if (owns_) reply_.cancel();
  }

  bool isOver(Run& run) override {
    run.lateness = 0;
    outcome = reply_.choice() ? static_cast<int>(*reply_.choice()) : -1;
    return reply_.finished();
  }
  WaitNeeds skip(Run& /*run*/) override { return reply_.hurry() ? WaitNeeds::Time : WaitNeeds::Player; }

 private:
  ui::Reply reply_;
  bool owns_;
};

}  // namespace
}  // namespace scripts

scripts::Boxed<> waitFor(const TrackEntry& animation) { return scripts::endOf(animation); }
scripts::Boxed<> waitFor(const ClipEntry& animation) { return scripts::endOf(animation); }

scripts::Boxed<int> waitFor(const ui::Reply& reply) {
  return scripts::Boxed<int>(std::make_unique<scripts::ReplyWait>(reply, false));
}

scripts::Boxed<int> waitFor(ui::Reply&& reply) {
  return scripts::Boxed<int>(std::make_unique<scripts::ReplyWait>(std::move(reply), true));
}

scripts::Boxed<bool> nextEvent(const Ref<Character>& character, std::string_view name) {
  return scripts::nextOf(character, std::string(name), WaitNeeds::Unknown,
                         [&](const auto& count) { character->onEvent(name, count); });
}

scripts::Boxed<bool> nextClick(const Ref<Node>& node) {
  return scripts::nextOf(node, std::nullopt, WaitNeeds::Player, [&](const auto& count) {
    if (const Ref<ui::Button> button = node.as<ui::Button>()) {
      button->onClick(count);
    } else {
      node->onClick(count);
    }
  });
}

}  // namespace butai
