#include "text/typewriter.hpp"

#include <algorithm>

namespace butai::text {

void Typewriter::start() {
  typed_ = cue_ = 0;
  resume();
}

void Typewriter::resume() {
  state_ = Typing::Running;
  resumed_ = true;
  time_ = 0;
}

void Typewriter::addTime(double seconds) {
  if (lettersPerSecond > 0 && seconds > 0) time_ += seconds;
}

std::size_t Typewriter::page(const TextLayout& layout) const {
  const std::vector<Letter>& letters = layout.shaped.letters;
  if (letters.empty()) return 0;
  const std::size_t letter = std::min(resumed_ ? typed_ : typed_ - 1, letters.size() - 1);
  return layout.lines[letters[letter].line].page;
}

bool Typewriter::spend(double seconds, bool hurried) {
  constexpr double kRounding = 1e-6;
  if (hurried) return true;
  if (!(lettersPerSecond > 0) || time_ + kRounding < seconds) return false;
  time_ -= seconds;
  return true;
}

/// Whether the markup asks for a stop before the next letter.
bool Typewriter::stopsHere(const TextLayout& layout) const {
  using Kind = StyledText::Cue::Kind;
  const std::vector<StyledText::Cue>& cues = layout.text.cues;
  for (std::size_t i = cue_; i < cues.size() && layout.shaped.lettersBefore(cues[i].at) <= typed_; ++i) {
    if (cues[i].kind == Kind::Stop || cues[i].kind == Kind::Page) return true;
  }
  return false;
}

std::optional<Typewriter::Step> Typewriter::next(const TextLayout& layout, bool hurried) {
  using Kind = StyledText::Cue::Kind;
  const std::vector<Letter>& letters = layout.shaped.letters;
  const std::vector<StyledText::Cue>& cues = layout.text.cues;
  while (state_ == Typing::Running) {
    const bool pageIsFull = typed_ < letters.size() && typed_ == layout.pages[page(layout)].endLetter;
    // Where a page merely fills up, the cues there belong to the letters that follow.
    const bool cueIsNext = cue_ < cues.size() && layout.shaped.lettersBefore(cues[cue_].at) <= typed_ &&
                           (!pageIsFull || stopsHere(layout));
    if (cueIsNext) {
      const StyledText::Cue& cue = cues[cue_];
      if (cue.kind == Kind::Delay && !spend(cue.seconds, hurried)) break;
      ++cue_;
      if (cue.kind == Kind::Event) return Step{.event = &cue};
      const bool isLast = typed_ >= letters.size() && cue_ == cues.size();
      if ((cue.kind == Kind::Stop && !isLast) || (cue.kind == Kind::Page && pageIsFull)) state_ = Typing::Waiting;
    } else if (pageIsFull || typed_ >= letters.size()) {
      state_ = pageIsFull ? Typing::Waiting : Typing::Finished;
    } else {
      const double speed = lettersPerSecond * layout.styleOf(letters[typed_]).speed;
      if (!spend(speed > 0 ? 1 / speed : 0, hurried)) break;
      resumed_ = false;
      ++typed_;
      if (!hurried) return Step{.letter = typed_ - 1};
    }
  }
  return {};
}

}  // namespace butai::text
