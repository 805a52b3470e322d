#include "butai/ui/message_box.hpp"

#include <limits>
#include <utility>

#include "butai/ui/screen.hpp"
#include "ui/ancestors.hpp"
#include "ui/message_box_impl.hpp"

namespace butai::ui {
namespace {

constexpr float kUsualTypingSpeed = 30;
constexpr float kUsualAutoDelay = 1.5F;
/// How long skipping shows each page.
constexpr double kSkippedPage = 0.05;

constexpr std::string_view kAutoBinding = "message.auto", kSkipBinding = "message.skip",
                           kBacklogBinding = "message.backlog";

}  // namespace

Message::Message(Scene& scene, tiled::WidgetData data)
    : Widget(scene, std::move(data)), impl_(std::make_unique<Impl>(*this)) {
  impl_->speed = properties()["speed"].number(kUsualTypingSpeed);
  impl_->autoDelay = properties()["autoDelay"].number(kUsualAutoDelay);
  impl_->makeParts();
  scene.input().bindDefault(kAutoBinding, {Key::A, Gamepad::West});
  scene.input().bindDefault(kSkipBinding, {Key::LeftControl, Key::RightControl, Gamepad::RightShoulder});
  scene.input().bindDefault(kBacklogBinding, {Key::L, Gamepad::North});
  setUpdating(true);
}

Message::~Message() = default;

Reply Message::say(const Wording& speaker, const Wording& text, const SayOptions& options) {
  if (!alive()) return {};
  return impl_->enqueue({.line = {speaker.phrase, text.phrase, options.voice}, .waits = options.waits});
}

Reply Message::say(const Wording& text, const SayOptions& options) { return say("", text, options); }

Reply Message::Impl::enqueue(Step step) {
  step.reply.state_ = std::make_shared<Reply::State>();
  step.reply.state_->box = box;
  Reply reply = step.reply;
  steps.push_back(std::move(step));
  startNext();
  return reply;
}

void Message::Impl::startNext() {
  if (started || steps.empty() || !box->alive()) return;
  started = true;
  waited = 0;
  idleFrames = 0;
  if (!std::exchange(open, true)) box->setVisible(true);
  parts->setVisible(true);
  if (arrangedFor != screenArea()) arrange();
  if (saysLine()) {
    startLine(steps.front());
  } else {
    skipping = false;
    focusedChoice = steps.front().options.firstFocus;
    showChoices();
  }
  keepFocus();
}

void Message::Impl::startLine(const Step& step) {
  TextOptions options = speaker->options();
  options.markup = label->options().markup && !step.line.speaker.key.empty();
  speaker->setOptions(options);
  speaker->setPhrase(step.line.speaker);
  label->setPhrase(step.line.text);
  label->typeOut(backlogArea ? 0 : speed);
  typedText = label->text();
  voice.stop();
  if (step.line.voice && !rushes()) playVoice(*step.line.voice);
  record(step.line);
}

void Message::Impl::clearLine() {
  voice.stop();
  label->setText({});
  speaker->setText({});
}

void Message::Impl::playVoice(const AssetArg<Sound>& sound) {
  voice.stop();
  voice = box->scene().system<Audio>().play(sound, {.bus = Bus::Speech});
}

void Message::Impl::finish(std::optional<std::size_t> choice) {
  const Ref<Message> held(*box);
  const Reply reply = steps.front().reply;
  steps.erase(steps.begin());
  started = false;
  hideChoices();
  reply.state_->finished = true;
  reply.state_->choice = choice;
  for (const auto& handler : std::exchange(reply.state_->handlers, {})) handler(reply);
  startNext();
}

void Message::Impl::cancelAll(bool tells) {
  const std::vector<Step> dropped = std::exchange(steps, {});
  started = false;
  for (const Step& step : dropped) step.reply.state_->finished = step.reply.state_->cancelled = true;
  for (const Step& step : dropped) {
    for (const auto& handler : std::exchange(step.reply.state_->handlers, {})) {
      if (tells) handler(step.reply);
    }
  }
}

bool Message::talking() const { return alive() && !impl_->steps.empty(); }

void Message::advance() {
  if (!alive() || !impl_->saysLine()) return;
  impl_->waited = 0;
  if (label()->advance()) return;
  // A question's voice goes on under its choices.
  if (impl_->steps.size() < 2 || impl_->steps[1].choices.empty()) impl_->voice.stop();
  impl_->finish();
}

void Message::close() {
  const Ref<Message> held(*this);
  Impl& self = *impl_;
  self.started = false;
  setShowsBacklog(false);
  self.hideChoices();
  self.clearLine();
  self.parts->setVisible(false);
  self.open = self.skipping = false;
  self.giveFocusBack();
  self.cancelAll(true);
}

void Message::removed() {
  impl_->voice.stop();
  impl_->cancelAll(false);
  impl_->focusBefore = {};
  Widget::removed();
}

float Message::speed() const { return impl_->speed; }
void Message::setSpeed(float lettersPerSecond) { impl_->speed = lettersPerSecond; }
bool Message::autoMode() const { return impl_->autoMode; }
Seconds Message::autoDelay() const { return impl_->autoDelay; }
void Message::setAutoDelay(Seconds delay) { impl_->autoDelay = delay; }
bool Message::skipping() const { return impl_->skipping; }
void Message::setSkipping(bool on) { impl_->skipping = on; }

void Message::setAutoMode(bool on) {
  if (std::exchange(impl_->autoMode, on) != on) impl_->waited = 0;
}

void Message::onTag(std::function<void(const TextTag&)> handler) { label()->onTag(std::move(handler)); }
void Message::onLetter(std::function<void(int)> handler) { label()->onLetter(std::move(handler)); }
const Ref<butai::Text>& Message::label() const { return impl_->label; }
const Ref<butai::Text>& Message::speakerLabel() const { return impl_->speaker; }

void Message::changed(const tiled::WidgetData& before) {
  const auto differs = [&](const char* name) { return properties()[name] != before.properties[name]; };
  if (differs("speed")) setSpeed(properties()["speed"].number(kUsualTypingSpeed));
  if (differs("autoDelay")) setAutoDelay(properties()["autoDelay"].number(kUsualAutoDelay));
  impl_->takeLook();
}

bool Message::holdsFocus() const { return impl_->hasFocus; }
bool Message::focusable() const { return impl_->hasFocus && impl_->focusTarget().get() == this; }
bool Message::takesPointer() const { return (impl_->open || showsBacklog()) && opacity() > 0; }

void Message::activate() { impl_->clicked(); }

void Message::Impl::clicked() {
  if (backlogArea) return box->setShowsBacklog(false);
  if (!std::exchange(skipping, false)) box->advance();
}

bool Message::takeCancel() {
  if (!showsBacklog() && !(impl_->offersChoices() && impl_->steps.front().options.cancel)) return false;
  playMenuSound(MenuSound::Cancel);
  if (showsBacklog()) {
    setShowsBacklog(false);
  } else {
    pick(*impl_->steps.front().options.cancel);
  }
  return true;
}

Ref<Widget> Message::Impl::focusTarget() const {
  if (latestEntry) return latestEntry;
  return choiceArea && !backlogArea ? Ref<Widget>(choiceButtons[focusedChoice]) : Ref<Widget>(*box);
}

void Message::Impl::keepFocus() {
  Screen* screen = box->screen();
  const bool isNew = !std::exchange(hasFocus, true);
  if (screen == nullptr) return;
  const Ref<Widget> present = screen->focus(), target = focusTarget();
  if (isNew) focusBefore = present;
  if (!box->visible() || present == target) return;
  if (present && target.get() != box && present->parent() == target->parent()) return;
  // Of two boxes that talk at once, the later has it.
  const Message* other = present ? present.as<Message>().get() : nullptr;
  if (present && other == nullptr) other = ancestorOf<Message>(*present);
  if (isNew || other == nullptr || other == box || !other->talking()) screen->setFocus(target);
}

void Message::Impl::giveFocusBack() {
  const Ref<Widget> before = std::exchange(focusBefore, {});
  Screen* screen = box->screen();
  if (!std::exchange(hasFocus, false) || screen == nullptr) return;
  const Ref<Widget> present = screen->focus();
  if (!present || isWithin(*present, *box)) screen->setFocus(before && before->focusable() ? before : Ref<Widget>());
}

void Message::update(Seconds elapsed) {
  Impl& self = *impl_;
  if (!self.hasFocus) return;
  if (talking() || showsBacklog()) self.keepFocus();
  self.followControls();
  if (alive()) self.followTime(elapsed);
}

void Message::Impl::followControls() {
  Input& input = box->scene().input();
  skipHeld = box->screenListens() && input.held(kSkipBinding);
  if (!box->screenListens()) return;
  const auto take = [&](std::string_view binding) {
    const bool pressed = input.pressed(binding);
    if (pressed) input.consume(binding);
    return pressed;
  };
  if (take(kAutoBinding)) box->setAutoMode(!autoMode);
  if (take(kBacklogBinding) || (!backlogArea && !choiceArea && box->menuPressed(MenuControl::PageUp))) {
    box->setShowsBacklog(!backlogArea);
  }
}

void Message::Impl::followTime(Seconds elapsed) {
  if (typedText != label->text()) {
    typedText = label->text();
    if (saysLine()) {
      label->typeOut(speed);
    } else {
      label->setPage(label->pageCount());
    }
  }
  const Screen* screen = box->screen();
  const bool covered = screen != nullptr && screen->navigation() && !box->screenListens();
  const bool halted = backlogArea || covered || !(box->shownOpacity() > 0);
  label->setTypingSpeed(halted ? 0 : speed > 0 ? speed : std::numeric_limits<float>::infinity());
  if (halted || !saysLine()) return;

  const bool typed = label->typing() == Typing::Finished;
  if (typed && (!steps.front().waits || (steps.size() > 1 && !steps[1].choices.empty()))) return finish();
  if (rushes()) voice.stop();
  if (label->typing() == Typing::Running) {
    if (rushes()) box->advance();
    return;
  }
  if (!(typed && voice.playing())) waited += elapsed;
  if (rushes() ? waited >= kSkippedPage : autoMode && waited >= autoDelay && !(typed && voice.playing()))
    box->advance();
}

void Message::lateUpdate(Seconds /*elapsed*/) {
  Impl& self = *impl_;
  const Ref<Widget> prototype = self.choicePrototype();
  if (prototype) prototype->setVisible(false);
  if (!self.open && !self.hasFocus) return;
  if (self.arrangedFor != self.screenArea()) self.arrange();
  if (self.choiceArea && prototype && !self.matches(*prototype)) self.showChoices();

  // It waits a frame, so that a script which sees one line finish can give the next with no flicker.
  if (!self.hasFocus || talking() || showsBacklog() || ++self.idleFrames < 2) return;
  self.skipping = self.skipHeld = false;
  if (self.open && properties()["staysOpen"].flag()) return self.giveFocusBack();
  // The voice of a line that did not wait goes on.
  const Voice speaking = std::exchange(self.voice, {});
  close();
  self.voice = speaking;
}

}  // namespace butai::ui
