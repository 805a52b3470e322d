#pragma once

#include "butai/core/option_values.hpp"
#include "butai/scene/audio.hpp"
#include "butai/scene/text.hpp"
#include "butai/ui/widget.hpp"
#include "butai/ui/wording.hpp"

namespace butai::ui {

/// Indices of choices: `{1, 3}`, or a vector. As Choices, it takes no std::initializer_list.
struct ChoiceIndices : std::vector<std::size_t> {
  /// Each converts implicitly.
  template <std::integral... Each>
  ChoiceIndices(Each... each) {
    (push_back(static_cast<std::size_t>(each)), ...);
  }
  ChoiceIndices(vector all) { swap(all); }
};

/// How a line is said.
struct SayOptions {
  AwaitSafe<std::optional<AssetArg<Sound>>> voice = {};  ///< It plays on the speech bus until the line is left.
  bool waits = true;  ///< If not, the line finishes once it is typed, as a question before choices does.
};

/// How choices are offered. Each number is an index of them.
struct ChooseOptions {
  std::size_t firstFocus = 0;              ///< The one that has the focus.
  std::optional<std::size_t> cancel = {};  ///< The one that the cancelling key or button picks.
  AwaitSafe<ChoiceIndices> disabled = {};
};

/// Names a line or a choice that a MessageBox was given. Dropping it stops nothing.
class Reply {
 public:
  /// It names none, and so is cancelled.
  Reply() = default;

  /// Whether the player has gone past it, or it was cancelled. The handle tests true until then.
  [[nodiscard]] bool finished() const;
  explicit operator bool() const { return !finished(); }
  /// Whether it was cancelled, or its box was closed or removed first.
  [[nodiscard]] bool cancelled() const;
  /// The index that the player picked. None for a line, and unless it finished by a pick.
  [[nodiscard]] std::optional<std::size_t> choice() const;
  /// Adds a function that is called once: when it finishes, or now if it has. Removing the box drops it uncalled.
  void onFinish(std::function<void(const Reply&)> handler) const;
  /// Takes its box one step toward it, as a click does. False if a choice is shown, which only the player can pass.
  [[nodiscard]] bool hurry() const;
  /// Takes it back, whether it is shown or still queued. The box goes on with the rest.
  void cancel() const;

 private:
  friend class Message;
  struct State;

  std::shared_ptr<State> state_;
};

/// A line of the backlog, or a choice that was picked.
struct BacklogLine {
  Phrase speaker = {};
  Phrase text = {};
  std::optional<AssetArg<Sound>> voice = {};  ///< One that was given by name is loaded only to be played.
  bool isChoice = false;

  /// So that a Store can hold it. Only a voice that was given by name is kept.
  template <class Fields>
  void storeFields(Fields& field) {
    std::string voiceName(voice ? voice->name() : std::string_view());
    field("speaker", speaker);
    field("text", text);
    field("voice", voiceName);
    field("isChoice", isChoice);
    if (!field.loading()) return;
    voice.reset();
    if (!voiceName.empty()) voice.emplace(voiceName);
  }
};

/// The class MessageBox: a window for dialogue. It shows while it has something to say, and holds its screen's focus.
class Message : public Widget {
 public:
  /// It begins closed. docs/dialogue.md lists the properties that it reads.
  Message(Scene& scene, tiled::WidgetData data);
  ~Message() override;

  /// Types a line out, after all that it was given before. The speaker may be empty, and is markup only as a Phrase.
  Reply say(const Wording& speaker, const Wording& text, const SayOptions& options = {});
  /// The same with no speaker, for narration.
  Reply say(const Wording& text, const SayOptions& options = {});
  /// Offers choices beside the last line. A line that is still there when they are given needs no click.
  Reply choose(const Choices& choices, const ChooseOptions& options = {});

  /// Whether it has a line or a choice. A game keeps its hero still meanwhile.
  [[nodiscard]] bool talking() const;
  /// What a click does: shows the rest of the page, or goes on.
  void advance();
  /// Picks one of the choices that are shown. False if it cannot be picked.
  bool pick(std::size_t index);
  /// Cancels all that it was given, and hides.
  void close();

  /// In letters a second. At first it is the property "speed".
  [[nodiscard]] float speed() const;
  void setSpeed(float lettersPerSecond);
  /// In auto mode it goes on by itself, once the voice has ended and the delay has passed.
  [[nodiscard]] bool autoMode() const;
  void setAutoMode(bool on);
  [[nodiscard]] Seconds autoDelay() const;
  void setAutoDelay(Seconds delay);
  /// Skipping rushes on with no voices, until a choice, a click or the end.
  [[nodiscard]] bool skipping() const;
  void setSkipping(bool on);

  /// The latest 200 lines, oldest first.
  [[nodiscard]] const std::vector<BacklogLine>& backlog() const;
  void setBacklog(std::span<const BacklogLine> lines);
  /// Typing stands still while the backlog is shown.
  [[nodiscard]] bool showsBacklog() const;
  void setShowsBacklog(bool shows);

  /// Adds a handler for the game's tags in the markup. Skipping misses none.
  void onTag(std::function<void(const TextTag&)> handler);
  /// Adds one for each letter that is typed, as for a blip. Those that the player hurries past are not given.
  void onLetter(std::function<void(int letter)> handler);
  /// The nodes that draw the line and the speaker's name.
  [[nodiscard]] const Ref<butai::Text>& label() const;
  [[nodiscard]] const Ref<butai::Text>& speakerLabel() const;

  [[nodiscard]] bool focusable() const override;

 protected:
  void changed(const tiled::WidgetData& before) override;
  void resized() override;
  void activate() override;
  bool takeCancel() override;
  [[nodiscard]] bool holdsFocus() const override;
  [[nodiscard]] bool takesPointer() const override;
  void update(Seconds elapsed) override;
  void lateUpdate(Seconds elapsed) override;
  void draw(Canvas& canvas) override;
  void removed() override;

 private:
  friend class Reply;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

// windows.h turns this name into one of the other two. All are the one class, whichever header comes first.
#pragma push_macro("MessageBox")
#undef MessageBox
using MessageBox = Message;
#pragma pop_macro("MessageBox")
using MessageBoxA = Message;
using MessageBoxW = Message;

}  // namespace butai::ui
