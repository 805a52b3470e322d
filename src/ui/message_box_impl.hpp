#pragma once

#include <array>
#include <optional>
#include <vector>

#include "butai/ui/message_box.hpp"
#include "butai/ui/widgets.hpp"

namespace butai::ui {

struct Reply::State {
  Message* box = nullptr;  ///< Good until it has finished.
  bool finished = false;
  bool cancelled = false;
  std::optional<std::size_t> choice;
  std::vector<std::function<void(const Reply&)>> handlers;
};

/// Its flow is in message_box.cpp, and each other part in a file of that part's name.
struct Message::Impl {
  /// A line, or with `choices` a choice.
  struct Step {
    Reply reply = {};
    BacklogLine line = {};
    bool waits = true;
    std::vector<Phrase> choices = {};
    ChooseOptions options = {};
  };

  explicit Impl(Message& owner) : box(&owner) {}

  Reply enqueue(Step step);
  void startNext();
  void startLine(const Step& step);
  void clearLine();
  void finish(std::optional<std::size_t> choice = {});
  void cancelAll(bool tells);
  void clicked();
  void followControls();
  void followTime(Seconds elapsed);
  [[nodiscard]] Ref<Widget> focusTarget() const;
  void keepFocus();
  void giveFocusBack();
  void playVoice(const AssetArg<Sound>& sound);
  [[nodiscard]] bool saysLine() const { return started && steps.front().choices.empty(); }
  [[nodiscard]] bool offersChoices() const { return started && !steps.front().choices.empty(); }
  [[nodiscard]] bool waitsForClick() const { return saysLine() && label->typing() != Typing::Running; }
  [[nodiscard]] bool rushes() const { return skipping || skipHeld; }

  // message_box_look.cpp
  void makeParts();
  void takeLook();
  void arrange();
  void drawCursor(Canvas& canvas) const;
  /// Its screen, in its own space.
  [[nodiscard]] Rect screenArea() const;
  [[nodiscard]] float padding() const;
  /// Of the plain panels around it.
  [[nodiscard]] Color panelColor() const;
  /// For other text in the line's font and colours.
  [[nodiscard]] TextOptions sideOptions() const;

  // message_box_choices.cpp
  Reply offer(std::vector<Phrase> choices, const ChooseOptions& options);
  void showChoices();
  void hideChoices();
  [[nodiscard]] Ref<Widget> choicePrototype() const;
  /// Whether the choices that are shown were made from it as it is.
  [[nodiscard]] bool matches(const Widget& prototype) const;

  // message_box_backlog.cpp
  void record(const BacklogLine& line);
  void showBacklog();

  Message* box;
  std::vector<Step> steps;
  bool started = false;  ///< The first of them is shown.
  bool open = false;     ///< It is drawn.
  int idleFrames = 0;
  std::string typedText;  ///< To notice a change of language.
  Voice voice;

  float speed = 0;
  Seconds autoDelay = 0;
  bool autoMode = false, skipping = false, skipHeld = false;
  double waited = 0;

  bool hasFocus = false;
  Ref<Widget> focusBefore;

  Ref<Node> parts, catcher;
  Ref<butai::Text> label, speaker;
  std::array<Ref<Widget>, 3> buttons;
  Picture cursor, plate;
  Rect arrangedFor;  ///< `screenArea`, when the two below were worked out.
  Rect header;       ///< Holds the speaker and the buttons.
  Rect room;         ///< For the choices and the backlog.

  Ref<ScrollArea> choiceArea;
  std::vector<Ref<Button>> choiceButtons;
  std::size_t focusedChoice = 0;
  tiled::WidgetData shownPrototype;
  Rect prototypePlace;

  std::vector<BacklogLine> backlog;
  Ref<ScrollArea> backlogArea;
  Ref<Widget> latestEntry;
};

}  // namespace butai::ui
