// Polling events, and listing an animation's.

#include "rig_c/objects.hpp"

namespace butai::capi {
namespace {

static_assert(static_cast<int>(TrackEvent::Type::User) == BUTAI_EVENT_USER);

/// An event's texts are whole strings of the rig, so each ends in a zero.
const char* terminated(std::string_view text) {
  return text.empty() ? "" : text.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
}

ButaiEvent plainEvent(const rig::DirectAccess::Event& source, ButaiPuppet puppet, ButaiEntry entry) {
  const TrackEvent& event = source.event;
  return {.type = static_cast<std::int32_t>(event.type),
          .puppet = puppet,
          .entry = entry,
          .track = event.track,
          .animation = source.animation,
          .time = event.time,
          .int_value = event.intValue,
          .float_value = event.floatValue,
          .volume = event.volume,
          .balance = event.balance,
          .name = terminated(event.name),
          .string_value = terminated(event.stringValue),
          .audio = terminated(event.audio)};
}

bool takeEvent(const PuppetObject& object, SizedOutput<ButaiEvent>& out) {
  const std::optional<rig::DirectAccess::Event> event = object.direct.pollEvent();
  if (event) out.add(plainEvent(*event, object.id, entryId(event->entry)));
  return event.has_value();
}

}  // namespace

extern "C" {

int32_t butai_puppet_poll(ButaiPuppet puppet, ButaiEvent* event) {
  return call([&] {
    SizedOutput out(event, "the event");
    return takeEvent(get<PuppetObject>(puppet), out);
  });
}

int32_t butai_puppets_poll(const ButaiPuppet* puppets, int32_t count, ButaiEvent* events, int32_t capacity) {
  return call([&] {
    int32_t taken = 0;
    if (arrayOf(events, capacity, "the events").empty()) return taken;
    SizedOutput out(events, "the first event");
    for (const ButaiPuppet id : arrayOf(puppets, count, "the puppets")) {
      const auto* object = find<PuppetObject>(id);
      while (object != nullptr && takeEvent(*object, out)) {
        if (++taken == capacity) return taken;
      }
    }
    return taken;
  });
}

int32_t butai_rig_event_key(ButaiRig rig, int32_t animation, int32_t key, ButaiEvent* event) {
  return call([&] {
    const Puppet puppet(rigOf(rig));
    const rig::DirectAccess direct(puppet);
    const std::size_t index = indexIn(puppet.rig().animations().size(), animation, "animation");
    const std::size_t place = indexIn(direct.eventKeyCount(index), key, "event key");
    SizedOutput(event, "the event").add(plainEvent(direct.eventKey(index, place), 0, 0));
  });
}

int32_t butai_puppet_imitate_spine_events(ButaiPuppet puppet) {
  return call([&] { puppetOf(puppet).imitateSpineRuntimeEvents(); });
}
}

}  // namespace butai::capi
