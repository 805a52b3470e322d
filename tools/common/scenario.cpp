#include "common/scenario.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/core/path.hpp"
#include "butai/json/internal/reader.hpp"

namespace butai::tool {
namespace {

template <class Action>
const Action& chooseByName(const std::map<std::string_view, Action>& actions, std::string_view kind,
                           std::string_view name, const json::Value& place) {
  if (const auto found = actions.find(name); found != actions.end()) return found->second;
  std::vector<std::string_view> names;
  names.reserve(actions.size());
  for (const auto& action : actions) names.push_back(action.first);
  const Error error = unknownName(kind, name, names);
  place.fail(error.cause, error.code, error.remedy);
}

template <float TrackThresholds::* Threshold>
void setThreshold(TrackEntry& entry, json::Value value) {
  TrackThresholds thresholds = entry.thresholds();
  thresholds.*Threshold = value.number();
  entry.setThresholds(thresholds);
}

void setEntryOptions(TrackEntry&& entry, const json::Value& options) {
  using json::Value;
  static const std::map<std::string_view, void (*)(TrackEntry&, Value)> kSetters = {
      {"alpha", [](TrackEntry& e, Value v) { e.setAlpha(v.number()); }},
      {"mixDuration", [](TrackEntry& e, Value v) { e.setMixDuration(v.real()); }},
      {"delay", [](TrackEntry& e, Value v) { e.setDelay(v.real()); }},
      {"timeScale", [](TrackEntry& e, Value v) { e.setTimeScale(v.real()); }},
      {"trackTime", [](TrackEntry& e, Value v) { e.setTrackTime(v.real()); }},
      {"trackEnd", [](TrackEntry& e, Value v) { e.setTrackEnd(v.real()); }},
      {"loop", [](TrackEntry& e, Value v) { e.setLoop(v.flag(false)); }},
      {"animationStart", [](TrackEntry& e, Value v) { e.setLoopStart(v.real(), EarlierEvents::Fire); }},
      {"animationEnd", [](TrackEntry& e, Value v) { e.setLoopEnd(v.real()); }},
      {"animationLast", [](TrackEntry& e, Value v) { e.setLastTime(v.real()); }},
      {"eventThreshold", setThreshold<&TrackThresholds::events>},
      {"attachmentThreshold", setThreshold<&TrackThresholds::attachments>},
      {"drawOrderThreshold", setThreshold<&TrackThresholds::drawOrder>},
      {"alphaAttachmentThreshold", setThreshold<&TrackThresholds::attachmentAlpha>},
      {"additive", [](TrackEntry& e, Value v) { e.setAdditive(v.flag(false)); }},
      {"holdPrevious", [](TrackEntry& e, Value v) { e.setHoldPrevious(v.flag(false)); }},
      {"reverse", [](TrackEntry& e, Value v) { e.setReverse(v.flag(false)); }},
      {"shortestRotation", [](TrackEntry& e, Value v) { e.setShortestRotation(v.flag(false)); }},
  };
  for (const auto [name, value] : options.members()) chooseByName(kSetters, "option", name, value)(entry, value);
}

Color colorFrom(const json::Value& list, float white) {
  const json::Value::Elements channels = list.elements();
  if (channels.size() != 3 && channels.size() != 4) list.fail("a colour needs three or four numbers");
  const auto channel = [&](std::size_t i) { return i < channels.size() ? channels[i].number() / white : 1; };
  return {channel(0), channel(1), channel(2), channel(3)};
}

ScenarioCamera cameraFrom(const json::Value& camera) {
  const auto side = [&](std::string_view key) {
    const std::int32_t pixels = camera[key].integer();
    if (pixels < 1 || static_cast<std::size_t>(pixels) > limits::kImageSide)
      camera[key].fail("must be from 1 to 16,384");
    return pixels;
  };
  const float unitsPerPixel = camera["unitsPerPixel"].number(1);
  if (!(unitsPerPixel > 0)) camera["unitsPerPixel"].fail("must be above 0");
  return {{side("width"), side("height")},
          {camera["centerX"].number(0), camera["centerY"].number(0)},
          unitsPerPixel,
          camera["background"] ? colorFrom(camera["background"], 255) : Color{0, 0, 0, 0}};
}

class Playback {
 public:
  Playback(const Rig& rig, const ScenarioListener& listener) : puppet(rig), listener_(listener) {
    if (listener.officialEvents) puppet.imitateSpineRuntimeEvents();
  }

  void perform(const json::Value& step) {
    static const std::map<std::string_view, void (Playback::*)(const json::Value&)> kOps = {
        {"reset", &Playback::reset},
        {"skin", &Playback::skin},
        {"attachment", &Playback::attachment},
        {"setupPose", &Playback::setupPose},
        {"skeleton", &Playback::place},
        {"bone", &Playback::bone},
        {"mix", &Playback::mix},
        {"timeScale", &Playback::timeScale},
        {"set", &Playback::play},
        {"add", &Playback::queue},
        {"setEmpty", &Playback::fadeOut},
        {"addEmpty", &Playback::queueFadeOut},
        {"clear", &Playback::clear},
        {"entry", &Playback::entry},
        {"physicsTranslate", &Playback::movePhysics},
        {"physicsRotate", &Playback::turnPhysics},
        {"advance", &Playback::advance},
        {"sample", &Playback::sample},
    };
    (this->*chooseByName(kOps, "op", step["op"].text(), step["op"]))(step);
    reportEvents();
  }

  Puppet puppet;

 private:
  void reportEvents() {
    while (const std::optional<TrackEvent> event = puppet.pollEvent()) {
      if (listener_.event) listener_.event(frame_, *event);
    }
  }

  void reset(const json::Value& /*step*/) { puppet = Playback(puppet.rig(), listener_).puppet; }

  void skin(const json::Value& step) {
    std::vector<NameOrIndex> names;
    for (const json::Value name : step["names"].elements()) names.emplace_back(name.text());
    if (step["name"]) names.emplace_back(step["name"].text());
    puppet.setSkins(names);
  }

  void attachment(const json::Value& step) { puppet.slot(step["slot"].text()).setAttachment(step["name"].text("")); }

  void setupPose(const json::Value& step) {
    static const std::map<std::string_view, void (Puppet::*)()> kParts = {{"bones", &Puppet::resetBones},
                                                                          {"slots", &Puppet::resetSlots}};
    const json::Value only = step["only"];
    (puppet.*(only ? chooseByName(kParts, "part", only.text(), only) : &Puppet::resetPose))();
  }

  void place(const json::Value& step) {
    puppet.setPosition({step["x"].number(puppet.position().x), step["y"].number(puppet.position().y)});
    puppet.setScale({step["scaleX"].number(puppet.scale().x), step["scaleY"].number(puppet.scale().y)});
    if (step["color"]) puppet.setColor(colorFrom(step["color"], 1));
  }

  void bone(const json::Value& step) {
    Bone named = puppet.bone(step["name"].text());
    const BonePose old = named.pose();
    named.setPose({{step["x"].number(old.position.x), step["y"].number(old.position.y)},
                   step["rotation"].number(old.rotation),
                   {step["scaleX"].number(old.scale.x), step["scaleY"].number(old.scale.y)},
                   old.shear});
  }

  void mix(const json::Value& step) {
    const double duration = step["duration"].real();
    step["from"] || step["to"] ? puppet.setMix(step["from"].text(), step["to"].text(), duration)
                               : puppet.setDefaultMix(duration);
  }

  void timeScale(const json::Value& step) { puppet.setTimeScale(step["value"].real()); }

  void play(const json::Value& step) {
    setEntryOptions(puppet.play(step["track"].integer(), step["animation"].text(), {.loop = step["loop"].flag(false)}),
                    step["options"]);
  }

  void queue(const json::Value& step) {
    const TrackOptions options = {.loop = step["loop"].flag(false), .delay = step["delay"].real(0)};
    setEntryOptions(puppet.queue(step["track"].integer(), step["animation"].text(), options), step["options"]);
  }

  void fadeOut(const json::Value& step) {
    if (!step["track"]) return puppet.fadeOutAll(step["mix"].real(0));
    setEntryOptions(puppet.fadeOut(step["track"].integer(), step["mix"].real(0)), step["options"]);
  }

  void queueFadeOut(const json::Value& step) {
    setEntryOptions(puppet.queueFadeOut(step["track"].integer(), step["mix"].real(0), step["delay"].real(0)),
                    step["options"]);
  }

  void clear(const json::Value& step) { step["track"] ? puppet.clear(step["track"].integer()) : puppet.clearAll(); }
  void entry(const json::Value& step) { setEntryOptions(puppet.current(step["track"].integer()), step["options"]); }
  void movePhysics(const json::Value& step) { puppet.movePhysics({step["x"].number(0), step["y"].number(0)}); }
  void turnPhysics(const json::Value& step) {
    puppet.turnPhysics({step["x"].number(0), step["y"].number(0)}, step["degrees"].number());
  }

  void advance(const json::Value& step) {
    static const std::map<std::string_view, PhysicsMode> kModes = {{"update", PhysicsMode::Update},
                                                                   {"none", PhysicsMode::Off},
                                                                   {"reset", PhysicsMode::Reset},
                                                                   {"pose", PhysicsMode::Hold}};
    constexpr int kMostFrames = 10'000'000;
    const std::int32_t frames = step["frames"].integer(1);
    if (frames < 0) step["frames"].fail("cannot be negative");
    if (frames > kMostFrames - frame_)
      step["frames"].fail("past the limit of 10,000,000 frames", ErrorCode::LimitExceeded);
    const double dt = step["dt"].real();
    puppet.setPhysicsMode(chooseByName(kModes, "physics mode", step["physics"].text("update"), step["physics"]));
    for (int i = 0; i < frames; ++i) {
      ++frame_;
      listener_.update ? listener_.update(puppet, dt) : puppet.update(dt);
      reportEvents();
    }
  }

  void sample(const json::Value& step) {
    const bool withDrawList = step["draw"].flag(true);
    if (listener_.sample) listener_.sample(frame_, puppet, withDrawList);
  }

  const ScenarioListener& listener_;
  int frame_ = 0;
};

}  // namespace

bool isScenario(ByteView content) {
  if (!json::looksLikeObject(asText(content))) return false;
  const std::string text = uncheckedText(asText(content));
  return json::mentionsKey(text, "skeleton", "\"") && json::mentionsKey(text, "steps");
}

Result<PlayedScenario> playScenario(std::string_view path, const ScenarioListener& listener, std::string_view atlas) {
  return guarded(path, [&] {
    const json::Document document(asText(valueOrThrow(diskFiles().read(path))), path);
    const json::Value root = document.root();
    const auto beside = [&](const json::Value& name) { return path::join(path::folder(path), name.text()); };
    const auto misuse = std::make_shared<std::optional<Error>>();
    const RigOptions options = {.atlas = !atlas.empty() || !root["atlas"] ? std::string(atlas) : beside(root["atlas"]),
                                .scale = root["scale"].number(1),
                                .onMisuse = [misuse](const Error& error) { *misuse = error; },
                                .portable = listener.portable};
    const std::optional<ScenarioCamera> camera =
        root["camera"] ? std::optional(cameraFrom(root["camera"])) : std::nullopt;
    Playback playback(valueOrThrow(Rig::load(beside(root["skeleton"]), options)), listener);
    for (const json::Value step : root["steps"].required().elements()) {
      playback.perform(step);
      if (*misuse) step.fail((*misuse)->cause, (*misuse)->code, (*misuse)->remedy);
    }
    return PlayedScenario{std::move(playback.puppet), camera};
  });
}

}  // namespace butai::tool
