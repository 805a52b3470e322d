#include "model/read/fbx/takes.hpp"

#include <algorithm>
#include <cmath>

namespace butai::model::fbx {
namespace {

class TakeReader {
 public:
  explicit TakeReader(Document& document) : document_(document) {
    // FBX 2019.5 brought a coarser tick, which a file of that age uses if its header says so.
    const Record& header = document.root()["FBXHeaderExtension"];
    const bool coarse = header["FBXHeaderVersion"].number() >= 1004 &&
                        header["OtherFlags"]["TCDefinition"].number(0, document.version() >= 8000 ? 0 : 127) != 127;
    ticksPerSecond_ = coarse ? 141'120'000.0 : 46'186'158'000.0;
    for (const Record& take : document.root()["Takes"].children) {
      if (take.name == "Take") listed_.emplace(printable(take.text()), &take);
    }
  }

  std::vector<Take> read() {
    std::vector<Take> takes;
    for (const Object* stack : document_.all("AnimationStack")) takes.push_back(takeOfStack(*stack));
    if (!takes.empty()) return takes;
    for (const Object* model : document_.all("Model")) models_.emplace(model->record->text(), model);
    for (const Record& take : document_.root()["Takes"].children) {
      if (take.name == "Take") takes.push_back(takeOfChannels(take));
    }
    return takes;
  }

 private:
  Take takeOfStack(const Object& stack) {
    Take take{stack.name};
    bool isBase = true;
    for (const Object* layer : stack.all("AnimationLayer")) {
      addLayer(take, *layer, std::exchange(isBase, false));
    }
    const auto listed = listed_.find(stack.name);
    const Record& span = listed == listed_.end() ? stack[{}] : (*listed->second)["LocalTime"];
    setSpan(take, {{stack.number("LocalStart"), stack.number("LocalStop")},
                   {stack.number("ReferenceStart"), stack.number("ReferenceStop")},
                   {span.number(0), span.number(1)}});
    return take;
  }

  void addLayer(Take& take, const Object& layer, bool isBase) {
    if (!isBase && layer.number("Mute") != 0) return;
    LayerTrack mixing{.isBase = isBase, .adds = layer.number("BlendMode") == 0};
    mixing.weight = layer.number("Weight", 100) / 100;
    for (const Link& link : layer.members) {
      const Object* curve = link.property == "Weight" && !isBase ? link.object->first("AnimationCurve") : nullptr;
      if (curve != nullptr) mixing.weightPercent = Curve(document_, *curve->record, ticksPerSecond_);
    }
    for (const Object* node : layer.all("AnimationCurveNode")) {
      document_.budget().spend(node->owners.size());
      for (const auto& [target, property] : node->owners) {
        const bool moves = property == kTranslation || property == kRotation || property == kScaling;
        if (!moves && property != "DeformPercent") continue;
        LayerTrack& track = addTrack(take, target, property, mixing);
        if (property == kRotation) track.composes = layer.number("RotationAccumulationMode") == 0;
        if (property == kScaling) track.composes = layer.number("ScaleAccumulationMode") == 0;
        for (std::size_t axis = 0; axis < (moves ? 3U : 1U); ++axis) {
          const std::string_view channel = moves ? std::array{"d|X", "d|Y", "d|Z"}[axis] : "d|DeformPercent";
          if (const Record& constant = node->ownProperty(channel)) track.constants[axis] = constant.number();
          const auto curve = std::ranges::find(node->members, channel, &Link::property);
          if (curve != node->members.end())
            track.curves[axis] = Curve(document_, *curve->object->record, ticksPerSecond_);
        }
      }
    }
  }

  LayerTrack& addTrack(Take& take, const Object* target, std::string_view property, const LayerTrack& mixing) {
    document_.budget().spend(sizeof(LayerTrack) + (mixing.weightPercent.keys().size() * sizeof(Curve::Key)));
    return take.tracks[{target, property}].emplace_back(mixing);
  }

  /// Version 6 nests channels under the name of each node. Those beside "Transform" may be morph targets.
  Take takeOfChannels(const Record& record) {
    Take take{printable(record.text())};
    const auto fill = [&](LayerTrack& track, std::size_t axis, const Record& channel) {
      if (channel["Default"]) track.constants[axis] = channel["Default"].number();
      track.curves[axis] = Curve(document_, channel, ticksPerSecond_);
    };
    for (const Record& animated : record.children) {
      const auto model = models_.find(animated.text());
      if (animated.name != "Model" || model == models_.end()) continue;
      for (const Record& channel : animated.children) {
        if (channel["Key"]) fill(addTrack(take, model->second, channel.text(), {}), 0, channel);
        if (channel.text() != "Transform") continue;
        for (const Record& vector : channel.children) {
          const std::size_t which = vector.text().size() == 1 ? std::string_view("TRS").find(vector.text()) : 3;
          if (which >= 3) continue;
          LayerTrack& track = addTrack(take, model->second, std::array{kTranslation, kRotation, kScaling}[which], {});
          for (const Record& number : vector.children) {
            const std::size_t axis = number.text().size() == 1 ? std::string_view("XYZ").find(number.text()) : 3;
            if (axis < 3) fill(track, axis, number);
          }
        }
      }
    }
    setSpan(take, {{record["LocalTime"].number(0), record["LocalTime"].number(1)}});
    return take;
  }

  /// Takes the first of the stated spans that has a length, or else that of the keys.
  void setSpan(Take& take, std::initializer_list<std::pair<double, double>> stated) const {
    for (const auto& [start, stop] : stated) {
      if (!(start < stop && std::isfinite(stop - start))) continue;
      take.start = start / ticksPerSecond_;
      take.stop = stop / ticksPerSecond_;
      return;
    }
    bool found = false;
    for (const auto& [target, layers] : take.tracks) {
      for (const LayerTrack& track : layers) {
        for (const Curve& curve : track.curves) {
          if (curve.keys().empty()) continue;
          take.start = found ? std::min(take.start, curve.keys().front().time) : curve.keys().front().time;
          take.stop = found ? std::max(take.stop, curve.keys().back().time) : curve.keys().back().time;
          found = true;
        }
      }
    }
  }

  Document& document_;
  double ticksPerSecond_;
  std::map<std::string, const Record*> listed_;
  std::map<std::string_view, const Object*> models_;
};

}  // namespace

glm::dvec3 LayerTrack::at(double time, glm::dvec3 rest) const {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    double& number = rest[static_cast<int>(axis)];
    number = curves[axis].keys().empty() ? constants[axis].value_or(number) : curves[axis].at(time);
  }
  return rest;
}

double LayerTrack::weightAt(double time) const {
  if (isBase) return 1;
  return std::clamp(weightPercent.keys().empty() ? weight : weightPercent.at(time) / 100, 0.0, 1.0);
}

std::span<const LayerTrack> Take::tracksOf(const Object* object, std::string_view property) const {
  const auto found = tracks.find({object, property});
  return found == tracks.end() ? std::span<const LayerTrack>() : found->second;
}

void Take::addKnots(std::vector<Knot>& knots, std::span<const LayerTrack> layers, NumberBudget& budget) const {
  for (const LayerTrack& track : layers) {
    for (const Curve& curve : track.curves) curve.addKnots(knots, start, stop, budget);
    track.weightPercent.addKnots(knots, start, stop, budget);
  }
}

std::vector<Take> readTakes(Document& document) { return TakeReader(document).read(); }

glm::dvec3 layeredValue(std::span<const LayerTrack> layers, double time, glm::dvec3 rest) {
  glm::dvec3 value = rest;
  for (const LayerTrack& track : layers) {
    const bool adds = track.adds && !track.isBase;
    const glm::dvec3 own = track.at(time, adds ? glm::dvec3(track.composes ? 1 : 0) : value);
    const double weight = track.weightAt(time);
    const auto power = [](glm::dvec3 scale, double exponent) {
      return exponent == 0 ? glm::dvec3(1) : glm::sign(scale) * glm::pow(glm::abs(scale), glm::dvec3(exponent));
    };
    if (track.composes && !track.isBase) {
      value = power(value, adds ? 1 : 1 - weight) * power(own, weight);
    } else {
      value = (value * (adds ? 1 : 1 - weight)) + (own * weight);
    }
  }
  return value;
}

}  // namespace butai::model::fbx
