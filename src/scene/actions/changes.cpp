#include <algorithm>
#include <numbers>

#include "scene/actions/step.hpp"

namespace butai {
namespace actions {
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
  ChangeStep(const Manner& manner, Seconds duration, const Change& change)
      : TimedStep(manner, duration), change_(change) {}

 protected:
  void begin(Run& run) override {
    made_ = 0;
    edit(run, [&](Channel& channel, Part& part, double amount) {
      if (change_.kind != Change::Kind::To) {
        part.distance = change_.kind == Change::Kind::By ? amount : channel.exact * (amount - 1);
        return;
      }
      part = {.distance = amount - channel.exact, .addedBefore = channel.added};
      if (change_.property == Property::Rotation && std::abs(part.distance) > 180) {
        part.distance = std::remainder(part.distance, 360);
      }
      channel.owner = this;
    });
  }

  void apply(Run& run, double progress) override {
    const double stride = progress - std::exchange(made_, progress);
    edit(run, [&](Channel& channel, const Part& part, double amount) {
      if (change_.kind != Change::Kind::To) {
        channel.exact += part.distance * stride;
        channel.added += part.distance * stride;
      } else if (channel.owner == this) {
        // Measured from the end, so that it arrives exactly.
        channel.exact = amount - (part.distance * (1 - progress)) + (channel.added - part.addedBefore);
      }
    });
  }

 private:
  struct Part {
    double distance = 0;
    double addedBefore = 0;
  };

  template <class Edit>
  void edit(Run& run, Edit&& editPart) {
    const bool isShare = change_.property == Property::Opacity;
    const Vec4 before = valueOf(run.node(), change_.property);
    Vec4 value = before;
    for (int i = change_.first; i < change_.end; ++i) {
      const auto index = static_cast<std::size_t>(i);
      Channel& channel = run.actor->channels[static_cast<std::size_t>(change_.property)][index];
      if (value[i] != channel.written) channel.exact = value[i];  // The game has set it.
      editPart(channel, parts_[index], change_.amount[i]);
      value[i] = channel.written = static_cast<float>(isShare ? std::clamp(channel.exact, 0.0, 1.0) : channel.exact);
    }
    if (value != before) setValue(run.node(), change_.property, value);
  }

  Change change_;
  std::array<Part, 4> parts_{};
  double made_ = 0;
};

class BlinkStep final : public ChangeStep {
 public:
  BlinkStep(const Manner& manner, Seconds duration, const BlinkOptions& options)
      : ChangeStep(manner, duration, {Property::Opacity, Change::Kind::Times, Vec4(options.lowest), 1}),
        times_(options.times) {}

  void interrupt(Run& run) override { ChangeStep::apply(run, 0); }

 private:
  void apply(Run& run, double progress) override {
    ChangeStep::apply(run, (1 - std::cos(2 * std::numbers::pi * progress * times_)) / 2);
  }

  int times_;
};

Action changing(const Change& change, Seconds duration) {
  return Plan::of([=](const Manner& manner) { return std::make_unique<ChangeStep>(manner, duration, change); });
}

template <Property Changed, Change::Kind How>
struct Changing {
  static Action in(Seconds duration, Vec2 amount) { return changing({Changed, How, {amount, 0, 0}, 2}, duration); }
  static Action in(Seconds duration, Vec3 amount) { return changing({Changed, How, {amount, 0}, 3}, duration); }
  static Action aboutZ(Seconds duration, float amount) {
    return changing({.property = Changed, .kind = How, .amount = Vec4(amount), .end = 3, .first = 2}, duration);
  }
};

using MoveTo = Changing<Property::Position, Change::Kind::To>;
using MoveBy = Changing<Property::Position, Change::Kind::By>;
using RotateTo = Changing<Property::Rotation, Change::Kind::To>;
using RotateBy = Changing<Property::Rotation, Change::Kind::By>;
using ScaleTo = Changing<Property::Scale, Change::Kind::To>;
using ScaleBy = Changing<Property::Scale, Change::Kind::Times>;
using SkewTo = Changing<Property::Skew, Change::Kind::To>;
using SkewBy = Changing<Property::Skew, Change::Kind::By>;

}  // namespace
}  // namespace actions

Action moveTo(Vec2 position, Seconds duration) { return actions::MoveTo::in(duration, position); }
Action moveTo(Vec3 position, Seconds duration) { return actions::MoveTo::in(duration, position); }
Action moveBy(Vec2 offset, Seconds duration) { return actions::MoveBy::in(duration, offset); }
Action moveBy(Vec3 offset, Seconds duration) { return actions::MoveBy::in(duration, offset); }

Action rotateTo(float degrees, Seconds duration) { return actions::RotateTo::aboutZ(duration, degrees); }
Action rotateTo(Vec3 degrees, Seconds duration) { return actions::RotateTo::in(duration, degrees); }
Action rotateBy(float degrees, Seconds duration) { return actions::RotateBy::aboutZ(duration, degrees); }
Action rotateBy(Vec3 degrees, Seconds duration) { return actions::RotateBy::in(duration, degrees); }

Action scaleTo(float scale, Seconds duration) { return scaleTo(Vec3(scale), duration); }
Action scaleTo(Vec2 scale, Seconds duration) { return actions::ScaleTo::in(duration, scale); }
Action scaleTo(Vec3 scale, Seconds duration) { return actions::ScaleTo::in(duration, scale); }
Action scaleBy(float factor, Seconds duration) { return scaleBy(Vec3(factor), duration); }
Action scaleBy(Vec2 factor, Seconds duration) { return actions::ScaleBy::in(duration, factor); }
Action scaleBy(Vec3 factor, Seconds duration) { return actions::ScaleBy::in(duration, factor); }

Action skewTo(Vec2 degrees, Seconds duration) { return actions::SkewTo::in(duration, degrees); }
Action skewBy(Vec2 degrees, Seconds duration) { return actions::SkewBy::in(duration, degrees); }

Action fadeTo(float opacity, Seconds duration) {
  using namespace actions;
  return changing({Property::Opacity, Change::Kind::To, Vec4(opacity), 1}, duration);
}

Action tintTo(Color color, Seconds duration) {
  using namespace actions;
  return changing({Property::Color, Change::Kind::To, {color.r, color.g, color.b, color.a}, 4}, duration);
}

Action blink(Seconds duration, const BlinkOptions& options) {
  using namespace actions;
  return Plan::of([=](const Manner& manner) { return std::make_unique<BlinkStep>(manner, duration, options); });
}

}  // namespace butai
