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

/// How often something has happened to a node.
struct EventTally {
  std::uint64_t count = 0;
  Vec2 position{0, 0};  ///< Of the latest click, in the node's space.
};
using EventCount = std::shared_ptr<EventTally>;

enum class Counted : std::uint8_t { Event, Click, Press };

/// Counts what happens to nodes. A handler cannot be taken off a node, so all waits for one thing share one.
class EventCounters final : public System {
 public:
  explicit EventCounters(Scene& /*scene*/) {}

  /// `listen` adds the handler. Only an event has a name.
  template <class Listen>
  [[nodiscard]] static EventCount of(const Ref<Node>& node, Counted kind, std::string_view name, Listen listen) {
    if (!node->alive()) return std::make_shared<EventTally>();
    std::vector<Counter>& counters = node->scene().system<EventCounters>().counters_;
    const auto found = std::ranges::find_if(
        counters, [&](const Counter& each) { return each.node == node && each.kind == kind && each.name == name; });
    if (found != counters.end()) return found->tally;
    EventCount tally = std::make_shared<EventTally>();
    counters.push_back({node, kind, std::string(name), tally});
    listen(tally);
    return tally;
  }

  void update(Seconds /*elapsed*/) override {
    std::erase_if(counters_, [](const Counter& each) { return !each.node; });
  }

 private:
  struct Counter {
    Ref<Node> node;
    Counted kind;
    std::string name;
    EventCount tally;
  };

  std::vector<Counter> counters_;
};

EventCount clicksOn(const Ref<Node>& node) {
  return EventCounters::of(node, Counted::Click, {}, [&](const EventCount& tally) {
    node->onPointer([tally, node](const PointerEvent& event) {
      if (event.type == PointerEvent::Type::Click) *tally = {tally->count + 1, node->screenToLocal(event.position)};
    });
  });
}

Boxed<bool> nextOf(const Ref<Node>& node, const EventCount& tally, WaitNeeds needs) {
  return polled<bool>(needs, [node, tally, before = tally->count](Run& /*run*/, int& happened) {
    happened = tally->count != before ? 1 : 0;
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

ClickPosition::ClickPosition(const Ref<Node>& node) : click_(nextOf(node, clicksOn(node), WaitNeeds::Player)) {
  const EventCount tally = clicksOn(node);
  position_ = std::shared_ptr<const Vec2>(tally, &tally->position);
}

std::optional<Vec2> ClickPosition::result() const { return click_.result() ? std::optional(*position_) : std::nullopt; }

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
  using namespace scripts;
  const auto listen = [&](const EventCount& tally) {
    character->onEvent(name, [tally](const TrackEvent& /*event*/) { ++tally->count; });
  };
  return nextOf(character, EventCounters::of(character, Counted::Event, name, listen), WaitNeeds::Unknown);
}

scripts::Boxed<bool> nextClick(const Ref<Node>& node) {
  using namespace scripts;
  const Ref<ui::Button> button = node.as<ui::Button>();
  const auto listen = [&](const EventCount& tally) { button->onClick([tally] { ++tally->count; }); };
  return nextOf(node, button ? EventCounters::of(node, Counted::Press, {}, listen) : clicksOn(node), WaitNeeds::Player);
}

scripts::ClickPosition nextClickPosition(const Ref<Node>& node) { return scripts::ClickPosition(node); }

}  // namespace butai
