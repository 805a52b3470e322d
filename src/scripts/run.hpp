#pragma once

#include <optional>
#include <string>

#include "butai/scene/scene.hpp"
#include "butai/scripts/coroutine.hpp"

namespace butai::scripts {

/// One running of a script on a node, with all the scripts that it awaits.
struct Run : std::enable_shared_from_this<Run> {
  Run(Node& node, Coroutine coroutine) : owner(node), script(std::move(coroutine)) {}

  [[nodiscard]] ScriptHandle handle();
  [[nodiscard]] bool isLive() const { return !over && owner; }
  /// Lets time pass, and takes the script as far as it can go.
  void advance(Seconds length, std::uint64_t presentFrame);
  /// Takes a step of a skip. What it waits for decides how the skip goes on.
  [[nodiscard]] WaitNeeds hurry();
  /// Destroys the script if it is over, unless it is executing.
  void freeIfOver();

  Ref<Node> owner;
  std::optional<Coroutine> script;
  std::uint64_t frame = 0;
  double elapsed = 0;  ///< In this frame.
  double time = 0;
  /// How long ago the wait that has just ended was due. A delay that follows makes up for it.
  double lateness = 0;
  int resumesLeft = 0;    ///< In this frame.
  std::string trace;      ///< The places that an exception has passed, from the innermost.
  double skippedFor = 0;  ///< In unscaled time,
  double unsureFor = 0;   ///< and how much of it lately on waits that may never end.
  bool skipping = false;
  bool executing = false;
  bool over = false;

 private:
  void continueSkip();
  void reportException();
};

}  // namespace butai::scripts
