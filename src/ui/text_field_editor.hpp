#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace butai::ui {

/// The offsets at which a caret can be in a text, from 0 to its size.
[[nodiscard]] std::vector<std::size_t> caretStops(std::string_view text);

/// A line of text with its selection and its history. The caret and the anchor are always between letters.
class LineEditor {
 public:
  [[nodiscard]] const std::string& text() const { return now_.text; }
  [[nodiscard]] std::size_t caret() const { return now_.caret; }
  [[nodiscard]] std::size_t anchor() const { return now_.anchor; }
  [[nodiscard]] std::size_t selectionStart() const { return std::min(now_.anchor, now_.caret); }
  [[nodiscard]] std::size_t selectionEnd() const { return std::max(now_.anchor, now_.caret); }
  [[nodiscard]] std::string_view selection() const;
  void select(std::size_t anchor, std::size_t caret);

  /// The next stop from an offset, or the start of the word before it or of the one after.
  [[nodiscard]] std::size_t step(std::size_t from, bool forward, bool byWord = false) const;
  void selectWordAt(std::size_t offset);

  /// Puts as much as fits in place of the selection, and says whether any did.
  bool insert(std::string_view text);
  /// Removes the selection, or with none what a step covers.
  void erase(bool forward, bool byWord = false);
  /// Starts afresh, with no history.
  void reset(std::string_view text);
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }

  int maxLength = 0;
  std::function<bool(std::string_view)> filter;

 private:
  struct State {
    std::string text;
    std::size_t anchor = 0;
    std::size_t caret = 0;
  };

  [[nodiscard]] std::string acceptedOf(std::string_view text) const;
  void replaceSelection(std::string_view text);
  void travel(std::vector<State>& from, std::vector<State>& to);
  [[nodiscard]] std::size_t indexOfStop(std::size_t offset) const;
  [[nodiscard]] std::size_t endOfRun(std::size_t stop, bool forward) const;

  State now_;
  std::vector<std::size_t> stops_ = {0};
  std::vector<State> past_;
  std::vector<State> future_;
  bool isTyping_ = false;  ///< Letters typed in a row are undone together.
};

}  // namespace butai::ui
