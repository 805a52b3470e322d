#pragma once

#include <random>
#include <string>

#include "rigs.hpp"

namespace butai::test {

/// A small rig with constraints stacked on the same bones, whose mixes are keyed between 0, 1 and a half.
class RandomRig {
 public:
  RandomRig(std::string version, std::uint32_t seed) : version_(std::move(version)), dice_(seed) {}

  Rig load() {
    std::string text = R"({"skeleton": {"spine": ")" + version_ + R"(.00"}, "bones": [{"name": "b0"})";
    for (std::uint32_t i = 1; i < kBones; ++i) text += bone(i);
    text += R"(], "slots": [{"name": "s0", "bone": )" + boneName(below(kBones)) + R"(, "attachment": "box"},)";
    text += R"({"name": "s1", "bone": )" + boneName(below(kBones)) + R"(, "attachment": "box"}], "skins": [{"name":
      "default", "attachments": {"s0": {"box": {"width": 8, "height": 4}}, "s1": {"box": {"width": 8, "height": 4}}}}],)";
    std::string iks, transforms, ikKeys, transformKeys;
    for (std::uint32_t order = 0; order < kConstraints; ++order) {
      const bool isIk = below(2) == 0 || version_ < "3.0";
      const std::string name = "\"c" + std::to_string(order) + "\"";
      append(isIk || version_ == "4.3" ? iks : transforms,
             R"({"name": )" + name + R"(, "order": )" + std::to_string(order) + (isIk ? ik() : transform()) + "}");
      append(isIk ? ikKeys : transformKeys, name + ": " + mixKeys(isIk));
    }
    text += version_ == "4.3" ? R"("constraints": [)" + iks : R"("ik": [)" + iks + R"(], "transform": [)" + transforms;
    text += R"(], "animations": {"moves": {"bones": {)" + boneName(below(kBones)) +
            R"(: {"rotate": [{"value": -50}, {"time": 1, "value": 70}]}}},)";
    text += R"("mixes": {"ik": {)" + ikKeys + R"(}, "transform": {)" + transformKeys + "}}}}";
    return loaded(Rig::fromMemory(asBytes(text), kDollAtlas));
  }

 private:
  /// The last two bones are targets.
  static constexpr std::uint32_t kBones = 10, kChained = 8, kConstraints = 5;

  static std::string boneName(std::uint32_t bone) { return "\"b" + std::to_string(bone) + "\""; }
  static void append(std::string& list, const std::string& item) { list += (list.empty() ? "" : ", ") + item; }

  std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(dice_() % count); }
  std::string number(const std::string& key, int low, int high) {
    return ", \"" + key + "\": " + std::to_string(low + static_cast<int>(below(high - low + 1)));
  }

  std::string bone(std::uint32_t index) {
    parents_[index] = index >= kChained ? 0 : index - 1 - below(std::min(index, 3U));
    std::string text = R"(, {"name": )" + boneName(index) + R"(, "parent": )" + boneName(parents_[index]);
    for (const char* key : {"x", "y", "rotation"}) text += number(key, -90, 90);
    text += number("length", 20, 60);
    if (below(6) == 0) text += number("scaleX", -1, 2);
    if (below(9) == 0) text += number("shearY", -20, 20);
    if (below(9) == 0) text += R"(, "inherit": "noScale", "transform": "noScale")";
    for (const std::string flag : {"inheritRotation", "inheritScale", "flipX"}) {
      if (version_ < "3.5") text += ", \"" + flag + (below(4) == 0 ? "\": false" : "\": true");
    }
    return text + "}";
  }

  std::string ik() {
    const std::uint32_t lower = 1 + below(kChained - 1);
    const std::string upper = parents_[lower] != 0 && below(2) == 0 ? boneName(parents_[lower]) + ", " : "";
    std::string text = R"(, "type": "ik", "bones": [)" + upper + boneName(lower);
    text += R"(], "target": )" + boneName(kChained + below(2));
    return text + number("mix", 0, 1);
  }

  std::string transform() {
    const std::string source = boneName(below(3) == 0 ? 1 : kChained + below(2));
    std::string text = R"(, "type": "transform", "bones": [)" + boneName(2 + below(kChained - 2)) + R"(], "target": )" +
                       source + R"(, "source": )" + source +
                       R"(, "properties": {"rotate": {"to": {"rotate": {}}}, "x": {"to": {"x": {}}}})";
    if (below(4) == 0) text += R"(, "local": true, "localSource": true, "localTarget": true)";
    text += number("mixRotate", 0, 1);
    return text + number("mixX", 0, 1) + R"(, "mixScaleX": 0, "mixShearY": 0)";
  }

  std::string mixKeys(bool isIk) {
    std::string keys;
    for (int key = 0; key < 4; ++key) {
      const std::string mix = std::array{"0", "0", "1", "0.5"}[below(4)];
      const std::string turn = below(2) == 0 ? mix : "0";
      std::string text = R"({"curve": "stepped", "time": )" + std::to_string(key);
      text.append(isIk ? R"(e-1, "mix": )" : R"(e-1, "mixScaleX": 0, "mixShearY": 0, "mixX": )").append(mix);
      if (!isIk) text.append(R"(, "mixRotate": )").append(turn);
      append(keys, text + "}");
    }
    return "[" + keys + "]";
  }

  std::string version_;
  std::mt19937 dice_;
  std::array<std::uint32_t, kBones> parents_ = {};
};

}  // namespace butai::test
