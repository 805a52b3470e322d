#include "rig/compile/clip.hpp"

#include <algorithm>
#include <cmath>

#include "rig/compile/compiled.hpp"
#include "rig/compile/rows.hpp"
#include "rig/compile/skinning.hpp"
#include "rig/data/sort.hpp"

namespace butai::rig {
namespace {

/// Turns an animation's timelines into channels and discrete timelines.
class ClipCompiler {
 public:
  ClipCompiler(const RigData& rig, Clip& clip) : rig_(rig), animation_(*clip.source), clip_(clip) {}

  void compile() {
    pieces_.reserve(animation_.values.size() + (animation_.handles.size() * 5 / 2));
    for (; timeline_ < animation_.timelines.size(); ++timeline_) addTimeline(animation_.timelines[timeline_]);
    numberPasses();
    const std::vector<std::uint32_t> places = mergeIntoRows(channels_, pieces_, rig_.spareValue(), clip_);
    for (Discrete& discrete : clip_.discretes) {
      discrete.keyLookup = places[discrete.keyLookup];
      discrete.progressLookup = places[discrete.progressLookup];
    }
  }

 private:
  void addTimeline(const Timeline& timeline) {
    using enum Keyed;
    const Mixing addable = rig_.rules.constraintsAreAdditive ? Mixing::AddableAbsolute : Mixing::Absolute;
    const auto constraintValue = [&](std::uint32_t at) { return rig_.constraints[timeline.target].firstValue + at; };
    const auto steps = [&](Keyed first) {
      return static_cast<std::uint32_t>(timeline.type) - static_cast<std::uint32_t>(first);
    };
    switch (timeline.type) {
      case Rotate:
        return addChannels(Mixing::Rotate, RigData::motionValue(timeline.target) + kRotation);
      case Translate:
      case TranslateX:
      case TranslateY:
        return addChannels(Mixing::Offset,
                           RigData::motionValue(timeline.target) + (timeline.type == TranslateY ? kY : kX));
      case Scale:
      case ScaleX:
      case ScaleY:
        return addChannels(Mixing::Scale,
                           rig_.shapeValue(timeline.target) + (timeline.type == ScaleY ? kScaleY : kScaleX));
      case Shear:
      case ShearX:
      case ShearY:
        return addChannels(Mixing::Offset,
                           rig_.shapeValue(timeline.target) + (timeline.type == ShearY ? kShearY : kShearX));
      case Rgba:
      case Rgb:
      case Rgba2:
      case Rgb2:
      case Alpha:
        return addColors(timeline);
      case Ik:
        addChannels(Mixing::Absolute, constraintValue(kIkMix));
        return addDiscrete(timeline);
      case Transform:
      case PathMix:
        return addChannels(addable, constraintValue(0));
      case PathPosition:
        return addChannels(addable, constraintValue(kPathPosition));
      case PathSpacing:
        return addChannels(Mixing::Absolute, constraintValue(kPathSpacing));
      case Inertia:
      case Strength:
      case Damping:
      case Mass:
      case Wind:
      case Gravity:
      case PhysicsMix:
        return addPhysics(timeline, timeline.type == Wind || timeline.type == Gravity ? addable : Mixing::Absolute,
                          steps(Inertia));
      case SliderTime:
      case SliderMix:
        return addChannels(addable, constraintValue(steps(SliderTime)));
      case PhysicsReset:
        return clip_.physicsResets.push_back(&timeline);
      case Event:
        clip_.eventKeys = animation_.keysOf(timeline);
        return;
      case Inherit:
      case FlipX:
      case FlipY:
      case Attachment:
      case Deform:
      case Sequence:
      case DrawOrder:
      case Folder:
        return addDiscrete(timeline);
    }
  }

  void addChannel(Mixing mixing, std::uint32_t target, std::uint32_t channel) {
    const std::size_t first = pieces_.size();
    appendCurve(pieces_, animation_, animation_.timelines[timeline_], channel, rig_.rules);
    const float setup = rig_.setupValues[target];
    const std::span<Piece> added = std::span(pieces_).subspan(first);
    if (mixing == Mixing::Scale && !rig_.rules.scaleKeysAdd) {
      for (Piece& piece : added) {
        piece.value *= setup;
        piece.slope *= setup;
      }
    } else if (mixing == Mixing::Scale || mixing == Mixing::Rotate || mixing == Mixing::Offset) {
      const double offset = mixing == Mixing::Scale ? setup - 1.0 : setup;
      for (Piece& piece : added) piece.value += offset;
    }
    if (mixing == Mixing::Rotate && rig_.rules.rotationKeysTakeShortWay)
      settleTurns(animation_.timelines[timeline_].target, added, setup);
    closeChannel(mixing, target, first, setup);
  }

  /// Up to Spine 3.8 a rotation goes on from the present angle by the short way, which gives the keyed angle plus whole
  /// turns. Those show only through a constraint that takes a share of an angle, or that takes off just one turn.
  void settleTurns(std::int32_t bone, std::span<Piece> pieces, float setup) {
    const TurnReader reader =
        rig_.rules.inheritance == Inheritance::ByMode ? rig_.compiled->topology.turnReaders[bone] : TurnReader::Share;
    if (reader == TurnReader::Ik) dropTurns(pieces, setup);
    if (reader == TurnReader::Share || (reader == TurnReader::Ik && gainsTurns(pieces, setup)))
      clip_.countsTurns = true;
  }

  void closeChannel(Mixing mixing, std::uint32_t target, std::size_t firstPiece, float setup) {
    // A key that changes nothing needs no row.
    const auto repeats = [](const Piece& a, const Piece& b) {
      return a.slope == 0 && b.slope == 0 && a.value == b.value;
    };
    pieces_.erase(std::unique(pieces_.begin() + static_cast<std::ptrdiff_t>(firstPiece), pieces_.end(), repeats),
                  pieces_.end());
    channels_.push_back({.mixing = mixing,
                         .target = target,
                         .timeline = timeline_,
                         .firstPiece = static_cast<std::uint32_t>(firstPiece),
                         .pieceCount = static_cast<std::uint32_t>(pieces_.size() - firstPiece),
                         .setup = setup});
  }

  void addChannels(Mixing mixing, std::uint32_t firstTarget) {
    for (std::uint32_t i = 0; i < valuesPerKey(animation_.timelines[timeline_].type); ++i) {
      addChannel(mixing, firstTarget + i, i);
    }
  }

  void addColors(const Timeline& timeline) {
    constexpr std::uint32_t kRgb = 3;
    const auto mixingIf = [](bool clamped) { return clamped ? Mixing::ClampedColor : Mixing::Color; };
    const SlotData& slot = rig_.slots[timeline.target];
    const bool whole = timeline.type == Keyed::Rgba || timeline.type == Keyed::Rgba2;
    const Mixing light = mixingIf(whole || rig_.rules.partialColorsAreClamped);
    if (timeline.type == Keyed::Alpha) return addChannel(light, slot.colorValue + kRgb, 0);
    const std::uint32_t lightCount = whole ? kQuad : kRgb;
    for (std::uint32_t i = 0; i < lightCount; ++i) addChannel(light, slot.colorValue + i, i);
    for (std::uint32_t i = lightCount; i < valuesPerKey(timeline.type) && slot.darkValue != kNone; ++i) {
      addChannel(mixingIf(rig_.rules.darkColorIsClamped), slot.darkValue + i - lightCount, i);
    }
  }

  void addPhysics(const Timeline& timeline, Mixing mixing, std::uint32_t value) {
    if (timeline.target != kNone) return addChannel(mixing, rig_.constraints[timeline.target].firstValue + value, 0);
    for (const std::uint32_t index : rig_.physicsConstraints) {
      const Constraint& constraint = rig_.constraints[index];
      if ((std::get<PhysicsSpec>(constraint.spec).globals >> value & 1U) != 0) {
        addChannel(mixing, constraint.firstValue + value, 0);
      }
    }
  }

  void addDiscrete(const Timeline& timeline) {
    Discrete discrete = {timeline.type, timeline.target, timeline.subject,           timeline_,
                         lookups_,      lookups_,        animation_.keysOf(timeline)};
    std::size_t first = pieces_.size();
    appendKeyNumbers(pieces_, animation_, timeline);
    closeChannel(Mixing::Lookup, lookups_++, first, kNone);
    if (timeline.type == Keyed::Deform) {
      first = pieces_.size();
      appendCurve(pieces_, animation_, timeline, 0, rig_.rules);
      discrete.progressLookup = lookups_;
      closeChannel(Mixing::Lookup, lookups_++, first, 0);
    }
    clip_.discretes.push_back(discrete);
  }

  /// Where two timelines write one value, the later one must see the result of the earlier.
  void numberPasses() {
    std::vector<Channel*> byTarget;
    for (Channel& channel : channels_) {
      if (channel.mixing != Mixing::Lookup) byTarget.push_back(&channel);
    }
    stableSortBy(byTarget, &Channel::target);
    for (std::size_t i = 1; i < byTarget.size(); ++i) {
      if (byTarget[i]->target == byTarget[i - 1]->target) byTarget[i]->pass = byTarget[i - 1]->pass + 1;
    }
  }

  const RigData& rig_;
  const Animation& animation_;
  Clip& clip_;
  std::uint32_t timeline_ = 0;
  std::uint32_t lookups_ = 0;
  std::vector<Channel> channels_;
  std::vector<Piece> pieces_;
};

void spreadDeformKeys(const RigData& rig, Clip& clip) {
  const Animation& animation = *clip.source;
  const auto eachKey = [&](const auto& visit) {
    for (const Discrete& discrete : clip.discretes) {
      if (discrete.type != Keyed::Deform) continue;
      for (const Key& key : discrete.keys) visit(rig.shapes[rig.attachments[discrete.subject].shape], key.payload);
    }
  };
  // The offsets begin with zeros that all empty keys share.
  std::size_t zeros = 1, filled = 0;
  eachKey([&](const Shape& shape, std::int32_t key) {
    zeros = std::max(zeros, shape.deformSize());
    if (animation.deforms[key].count > 0) filled += shape.deformSize();
  });
  constexpr std::size_t kAlwaysAffordable = std::size_t{1} << 18, kGrowth = 32;
  if (zeros + filled > kAlwaysAffordable + (kGrowth * animation.deformOffsets.size())) return;

  clip.deformOffsets.resize(zeros + filled);
  clip.deformKeys.assign(animation.deforms.size(), clip.deformOffsets.data());
  float* next = clip.deformOffsets.data() + zeros;
  eachKey([&](const Shape& shape, std::int32_t key) {
    const DeformKey& run = animation.deforms[key];
    if (run.count == 0) return;
    placeDeform(shape, run.at, std::span(animation.deformOffsets).subspan(run.first, run.count), next);
    clip.deformKeys[key] = next;
    next += shape.deformSize();
  });
}

}  // namespace

std::unique_ptr<Clip> compileClip(const RigData& rig, const Animation& animation) {
  auto clip = std::make_unique<Clip>();
  clip->source = &animation;
  ClipCompiler(rig, *clip).compile();
  spreadDeformKeys(rig, *clip);
  listTimelineTargets(rig, *clip);
  return clip;
}

}  // namespace butai::rig
