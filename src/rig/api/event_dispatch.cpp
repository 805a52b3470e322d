// The dispatch stage. The handler may do anything, even destroy the puppet, so no pointer is trusted across a call.

#include <utility>

#include "rig/pose/frame.hpp"

namespace butai::rig {

void dispatchEvents(const std::weak_ptr<PuppetState>& puppet) {
  // Clears the flag even if the handler throws.
  struct Dispatch {
    const std::weak_ptr<PuppetState>& owner;
    ~Dispatch() {
      if (PuppetState* state = owner.lock().get()) state->extras->dispatching = false;
    }
  };
  PuppetState* state = puppet.lock().get();
  if (state == nullptr || std::exchange(state->extras->dispatching, true)) return;
  const Dispatch dispatch{puppet};
  // A handler may cause more events without end. Past this many, they wait for the next update.
  constexpr std::size_t kMostCaused = 256;
  for (std::size_t left = state->player.events.old - state->handled + kMostCaused; state != nullptr;
       state = puppet.lock().get()) {
    // The update that was being reported has been undone. What the snapshot had pending waits for the next.
    if (std::exchange(state->extras->restored, false) && state->handled >= state->player.events.old) return;
    if (!finishUpdate(*state)) return;
    if (left-- == 0) {
      state->player.events.old = state->handled;
      return;
    }
    // An event's texts belong to the rig, and both it and the handler may lose their last other owner in the call.
    const Rig rig = state->rig;
    const auto handler = state->extras->handler;
    (*handler)(state->eventOf(state->player.events.items[state->handled++]));
  }
}

}  // namespace butai::rig
