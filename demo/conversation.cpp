#include "conversation.hpp"

#include <cmath>

#include <butai/butai.hpp>

#include "talk_screen.hpp"
#include "villager.hpp"

namespace demo {
namespace {

constexpr int kMoodTrack = 1;
constexpr int kMouthTrack = 2;
constexpr float kPortraitSlide = 560;
constexpr float kBarHeight = 80;

void approach(Node& node, Vec2 goal, float share) { node.setPosition(glm::mix(node.position(), goal, share)); }

}  // namespace

Conversation::Conversation(Scene& scene, SharedStory story)
    : Layer(scene), story_(std::move(story)), screen_(add<TalkScreen>()) {
  const auto seat = [](const Ref<ui::Character>& frame, float side) {
    const float home = frame->position().x;
    frame->setPosition({home + (side * kPortraitSlide), frame->position().y});
    frame->setVisible(false);
    frame->character()->setDefaultMix(200ms);
    return Portrait{frame, frame->character(), home, frame->position().x};
  };
  hero_ = seat(screen_->left, -1);
  other_ = seat(screen_->right, 1);
  box()->setBacklog(story_->backlog);
  box()->onTag([this](const TextTag& tag) { act(tag); });
  setUpdating(true);
}

const Ref<ui::MessageBox>& Conversation::box() const { return screen_->box; }

ui::Reply Conversation::say(const std::string& who, const std::string& key, const std::optional<Placeholder>& value) {
  Phrase line{key, {{"name", story_->name}}};
  if (value) line.values.push_back(*value);
  speaker_ = who.empty() ? nullptr : who == "hero" ? &hero_ : &other_;
  if (speaker_ == nullptr) return box()->say(line);

  wearHat(*hero_.actor, story_->hat);
  speaker_->actor->setSkin(who);
  hero_.present = speaker_->present = true;
  act({.name = "mood", .value = "calm"});
  // As a string, the player's own name is never taken for markup.
  return who == "hero" ? box()->say(story_->name, line) : box()->say(Phrase{"who." + who}, line);
}

ui::Reply Conversation::ask(const std::string& who, const std::string& question, const std::string& first,
                            const std::string& second) {
  say(who, question);
  return box()->choose({Phrase{first}, Phrase{second}}, {.cancel = 1});
}

void Conversation::act(const TextTag& tag) {
  if (speaker_ == nullptr) return;
  Character& actor = *speaker_->actor;
  if (tag.name == "mood") {
    mood_ = tag.value;
    if (actor.current(kMoodTrack).animation() != mood_) actor.play(kMoodTrack, mood_, {.loop = true});
  } else if (tag.name == "act") {
    actor.play(kMoodTrack, tag.value);
    actor.queue(kMoodTrack, mood_, {.loop = true});
  }
}

void Conversation::update(Seconds elapsed) {
  // Portraits stay through the moment between two lines.
  silence_ = box()->talking() ? 0 : silence_ + elapsed;
  if (silence_ > 0.1) hero_.present = other_.present = false;
  const float share = 1 - std::exp(-14 * static_cast<float>(elapsed));
  move(hero_, share);
  move(other_, share);
  const float bar = letterboxed_ ? kBarHeight : 0;
  approach(*screen_->top, {-8, bar - kBarHeight - 8}, share / 2);
  approach(*screen_->bottom, {-8, scene().screenSize().y + 8 - bar}, share / 2);
}

void Conversation::move(Portrait& portrait, float share) {
  Node& frame = *portrait.frame;
  approach(frame, {portrait.present ? portrait.home : portrait.away, frame.position().y}, share);
  frame.setVisible(std::abs(frame.position().x - portrait.away) > 1);

  const bool speaks = &portrait == speaker_;
  portrait.actor->setColor(speaks ? Color{} : Color::rgb(0x9a94c0));
  const bool mouthMoves = speaks && box()->talking() && box()->label()->typing() == Typing::Running;
  if (mouthMoves == (portrait.actor->current(kMouthTrack).animation() == "talk")) return;
  if (mouthMoves) {
    portrait.actor->play(kMouthTrack, "talk", {.loop = true, .mix = 0});
  } else {
    portrait.actor->fadeOut(kMouthTrack, 0);
  }
}

}  // namespace demo
