#pragma once

#include <optional>

#include "butai/scene/text.hpp"
#include "text/text_layout.hpp"

namespace butai::text {

/// The clock that reveals a layout's letters and meets its cues. It counts in letters, so it goes on rightly when the
/// text is laid out again.
class Typewriter {
 public:
  /// Something that the game hears of.
  struct Step {
    const StyledText::Cue* event = nullptr;
    std::size_t letter = 0;  ///< With no event: the one that was typed.
  };

  void start();
  void stop() { state_ = Typing::Finished; }
  void addTime(double seconds);
  /// Goes on from a stop.
  void resume();
  /// The next thing that is due, if any. In a hurry, all up to the next stop is due.
  [[nodiscard]] std::optional<Step> next(const TextLayout& layout, bool hurried);

  [[nodiscard]] Typing state() const { return state_; }
  [[nodiscard]] std::size_t typed() const { return typed_; }
  /// The page that it is on.
  [[nodiscard]] std::size_t page(const TextLayout& layout) const;

  float lettersPerSecond = 0;

 private:
  [[nodiscard]] bool spend(double seconds, bool hurried);
  [[nodiscard]] bool stopsHere(const TextLayout& layout) const;

  Typing state_ = Typing::Finished;
  std::size_t typed_ = 0;
  std::size_t cue_ = 0;
  double time_ = 0;       ///< That has passed and is not yet spent.
  bool resumed_ = false;  ///< Since the last letter, so that a page which ends there has been turned.
};

}  // namespace butai::text
