#include <algorithm>
#include <numbers>

#include <glm/ext/vector_float1.hpp>

#include "actions/run.hpp"

namespace butai {
namespace actions {

/// Comparing values would miss an opacity of 0 that is set at the bottom of a blink.
struct OpacityWatch {
  /// Whether it has been set since the last call.
  static bool take(Node& node) {
    const bool wasSet = node.opacityWasSet_;
    node.opacityWasSet_ = false;
    return wasSet;
  }
};

namespace {

Vec4 valueOf(const Node& node, Property property) {
  switch (property) {
    case Property::Position:
      return {node.position3(), 0};
    case Property::Rotation:
      return {node.rotation3(), 0};
    case Property::Scale:
      return {node.scale3(), 0};
    case Property::Skew:
      return {node.skew(), 0, 0};
    case Property::Opacity:
      return {node.opacity(), 0, 0, 0};
    default:
      return {node.color().r, node.color().g, node.color().b, node.color().a};
  }
}

void setValue(Node& node, Property property, Vec4 value) {
  switch (property) {
    case Property::Position:
      return node.setPosition(Vec3(value));
    case Property::Rotation:
      return node.setRotation(Vec3(value));
    case Property::Scale:
      return node.setScale(Vec3(value));
    case Property::Skew:
      return node.setSkew(Vec2(value));
    case Property::Opacity:
      return node.setOpacity(value.x);
    default:
      return node.setColor({value.r, value.g, value.b, value.a});
  }
}

/// A change to the parts of a property from `first` up to `end`.
struct Change {
  enum class Kind : std::uint8_t { To, By, Times };

  Property property;
  Kind kind;
  Vec4 amount;
  int end;
  int first = 0;
};

class ChangeStep : public TimedStep {
 public:
  ChangeStep(const Modifiers& modifiers, Seconds duration, const Change& change)
      : TimedStep(modifiers, duration), change_(change) {}

 protected:
  [[nodiscard]] Property property() const { return change_.property; }

  /// Calls `editPart` with the channel, the index and the amount of each part, and gives the node the result.
  template <class Edit>
  void edit(Run& run, Edit&& editPart) {
    Node& node = run.node();
    const bool isOpacity = change_.property == Property::Opacity;
    const bool wasSet = isOpacity && OpacityWatch::take(node);
    const Vec4 before = valueOf(node, change_.property);
    Vec4 value = before;
    for (int i = change_.first; i < change_.end; ++i) {
      const auto index = static_cast<std::size_t>(i);
      Channel& channel = run.owner->channels[static_cast<std::size_t>(change_.property)][index];
      if (wasSet || value[i] != channel.written) channel.set(value[i]);
      editPart(channel, index, static_cast<double>(change_.amount[i]));
      const double exact = channel.value();
      value[i] = channel.written = static_cast<float>(isOpacity ? std::clamp(exact, 0.0, 1.0) : exact);
    }
    if (value != before) setValue(node, change_.property, value);
    if (isOpacity) OpacityWatch::take(node);
  }

 private:
  Change change_;
};

class ToStep final : public ChangeStep {
 public:
  using ChangeStep::ChangeStep;

 private:
  void begin(Run& run) override {
    run.updateNode();
    edit(run, [&](Channel& channel, std::size_t part, double target) {
      channel.beginTo(*this);
      double distance = target - channel.base();
      if (property() == Property::Rotation && std::abs(distance) > 180) distance = std::remainder(distance, 360);
      distances_[part] = std::isfinite(distance) ? distance : 0;
    });
  }

  void apply(Run& run, double progress) override {
    // Measured from the end, so that it arrives exactly.
    edit(run, [&](Channel& channel, std::size_t part, double target) {
      channel.setTo(*this, target - (distances_[part] * (1 - progress)));
    });
  }

  std::array<double, 4> distances_{};
};

class ByStep final : public ChangeStep {
 public:
  using ChangeStep::ChangeStep;

 private:
  void begin(Run& /*run*/) override { made_ = 0; }

  void apply(Run& run, double progress) override {
    const double stride = progress - std::exchange(made_, progress);
    edit(run, [&](Channel& channel, std::size_t /*part*/, double amount) { channel.add(amount * stride); });
  }

  double made_ = 0;
};

class TimesStep : public ChangeStep {
 public:
  using ChangeStep::ChangeStep;

  void interrupt(Run& run) override { end(run); }

 protected:
  [[nodiscard]] virtual bool lasts() const { return true; }

  void begin(Run& run) override {
    edit(run, [&](Channel& channel, std::size_t /*part*/, double full) { channel.beginFactor(*this, full, lasts()); });
  }

  void apply(Run& run, double progress) override {
    edit(run, [&](Channel& channel, std::size_t /*part*/, double /*full*/) { channel.setFactor(*this, progress); });
  }

  void end(Run& run) override {
    edit(run, [&](Channel& channel, std::size_t /*part*/, double /*full*/) { channel.endFactor(*this); });
  }
};

class BlinkStep final : public TimesStep {
 public:
  BlinkStep(const Modifiers& modifiers, Seconds duration, const BlinkOptions& options)
      : TimesStep(modifiers, duration, {Property::Opacity, Change::Kind::Times, Vec4(options.lowest), 1}),
        times_(options.times) {}

 private:
  [[nodiscard]] bool lasts() const override { return false; }

  void apply(Run& run, double progress) override {
    TimesStep::apply(run, (1 - std::cos(2 * std::numbers::pi * progress * times_)) / 2);
  }

  int times_;
};

/// A change to as many parts of a property as `amount` has, from the part `first` on.
template <glm::length_t Parts>
Action changing(Property property, Change::Kind kind, glm::vec<Parts, float> amount, Seconds duration, int first = 0) {
  Change change{property, kind, Vec4(0), first + Parts, first};
  for (int i = 0; i < Parts; ++i) change.amount[first + i] = amount[i];
  return Plan::ofStep([=](const Modifiers& modifiers) -> std::unique_ptr<Step> {
    if (kind == Change::Kind::To) return std::make_unique<ToStep>(modifiers, duration, change);
    if (kind == Change::Kind::By) return std::make_unique<ByStep>(modifiers, duration, change);
    return std::make_unique<TimesStep>(modifiers, duration, change);
  });
}

}  // namespace
}  // namespace actions

using actions::changing;
using actions::Property;
using enum actions::Change::Kind;
using Vec1 = glm::vec1;

Action moveTo(Vec2 position, Seconds duration) { return changing(Property::Position, To, position, duration); }
Action moveTo(Vec3 position, Seconds duration) { return changing(Property::Position, To, position, duration); }
Action moveBy(Vec2 offset, Seconds duration) { return changing(Property::Position, By, offset, duration); }
Action moveBy(Vec3 offset, Seconds duration) { return changing(Property::Position, By, offset, duration); }

Action rotateTo(float degrees, Seconds duration) {
  return changing(Property::Rotation, To, Vec1(degrees), duration, 2);
}
Action rotateTo(Vec3 degrees, Seconds duration) { return changing(Property::Rotation, To, degrees, duration); }
Action rotateBy(float degrees, Seconds duration) {
  return changing(Property::Rotation, By, Vec1(degrees), duration, 2);
}
Action rotateBy(Vec3 degrees, Seconds duration) { return changing(Property::Rotation, By, degrees, duration); }

Action scaleTo(float scale, Seconds duration) { return scaleTo(Vec3(scale), duration); }
Action scaleTo(Vec2 scale, Seconds duration) { return changing(Property::Scale, To, scale, duration); }
Action scaleTo(Vec3 scale, Seconds duration) { return changing(Property::Scale, To, scale, duration); }
Action scaleBy(float factor, Seconds duration) { return scaleBy(Vec3(factor), duration); }
Action scaleBy(Vec2 factor, Seconds duration) { return changing(Property::Scale, Times, factor, duration); }
Action scaleBy(Vec3 factor, Seconds duration) { return changing(Property::Scale, Times, factor, duration); }

Action skewTo(Vec2 degrees, Seconds duration) { return changing(Property::Skew, To, degrees, duration); }
Action skewBy(Vec2 degrees, Seconds duration) { return changing(Property::Skew, By, degrees, duration); }

Action fadeTo(float opacity, Seconds duration) { return changing(Property::Opacity, To, Vec1(opacity), duration); }
Action tintTo(Color color, Seconds duration) {
  return changing(Property::Color, To, Vec4(color.r, color.g, color.b, color.a), duration);
}

Action blink(Seconds duration, const BlinkOptions& options) {
  using namespace actions;
  return Plan::ofStep(
      [=](const Modifiers& modifiers) { return std::make_unique<BlinkStep>(modifiers, duration, options); });
}

}  // namespace butai
