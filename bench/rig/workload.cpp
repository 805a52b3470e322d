#include "workload.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <stdexcept>

#include "butai/core/internal/failure.hpp"
#include "butai/core/path.hpp"
#include "butai/json/internal/reader.hpp"

namespace butai::bench {
namespace {

template <class T>
T orThrow(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message());
  return std::move(*result);
}

std::vector<std::string> textsOf(const json::Value& list) {
  std::vector<std::string> texts;
  for (const json::Value item : list.elements()) texts.emplace_back(item.text());
  return texts;
}

Workload workloadFrom(const json::Value& source, double dt, const std::vector<RigFiles>& rigs) {
  const auto count = [&](std::string_view key, std::int32_t least) {
    const std::int32_t number = least == 0 ? source[key].integer(0) : source[key].integer();
    if (number < least) source[key].fail("must be at least " + std::to_string(least));
    return static_cast<std::uint32_t>(number);
  };
  Workload workload = {.name = std::string(source["name"].text()),
                       .dt = dt,
                       .mix = source["mix"].real(0),
                       .instances = count("instances", 1),
                       .warmup = count("warmup", 0),
                       .frames = count("frames", 1),
                       .checkEvery = count("check_every", 1),
                       .switchEvery = count("switch_every", 0),
                       .overlayEvery = count("overlay_every", 0),
                       .overlayHold = count("overlay_hold", 0),
                       .flip = source["flip"].flag(false),
                       .sway = source["sway"].number(0)};
  for (const json::Value group : source["groups"].elements()) {
    const auto files = std::ranges::find(rigs, group["rig"].text(), &RigFiles::name);
    if (files == rigs.end()) group["rig"].fail("names none of the rigs");
    workload.groups.push_back({*files, textsOf(group["skins"]), textsOf(group["base"]), textsOf(group["overlays"])});
    if (workload.groups.back().base.empty()) group.fail("needs a base animation");
  }
  if (workload.groups.empty()) source.fail("needs a group");
  return workload;
}

}  // namespace

std::uint32_t choice(std::uint32_t instance, std::uint32_t key) {
  std::uint32_t x = (instance * 0x9E3779B1U) + (key * 0x85EBCA6BU) + 1;
  x = (x ^ (x >> 16)) * 0x7FEB352DU;
  x = (x ^ (x >> 15)) * 0x846CA68BU;
  return x ^ (x >> 16);
}

Vec2 Workload::homeOf(std::uint32_t instance) {
  const std::uint32_t column = instance % 100, row = instance / 100;
  return {(16 * static_cast<float>(column)) - 800, 8 * static_cast<float>(row)};
}

Workloads readWorkloads(std::string_view path) {
  return orThrow(guarded(path, [&] {
    const json::Document document(asText(valueOrThrow(diskFiles().read(path))), path);
    const auto beside = [&](const json::Value& name) { return path::join(path::folder(path), name.text()); };
    Workloads all;
    for (const auto [name, rig] : document.root()["rigs"].members()) {
      all.rigs.push_back({std::string(name), beside(rig["binary"]), beside(rig["json"] ? rig["json"] : rig["binary"]),
                          beside(rig["atlas"]), std::string(rig["animation"].text("")),
                          std::string(rig["skin"].text(""))});
    }
    for (const json::Value workload : document.root()["workloads"].elements()) {
      all.workloads.push_back(workloadFrom(workload, document.root()["dt"].real(), all.rigs));
    }
    return all;
  }));
}

Rig loadRig(const RigFiles& files) {
  const auto refuse = [](const Error& error) { throw std::runtime_error(error.message()); };
  return orThrow(Rig::load(files.binary, {.atlas = files.atlas, .onMisuse = refuse, .portable = files.portable}));
}

Director::Director(const Workload& workload, std::uint32_t instance, Puppet& puppet)
    : workload_(&workload),
      instance_(instance),
      current_(choice(instance, 1) % workload.groupOf(instance).base.size()) {
  const Workload::Group& group = workload.groupOf(instance);
  if (!group.skins.empty()) {
    puppet.setSkin(group.skins[choice(instance, 0) % group.skins.size()]);
    puppet.resetSlots();
  }
  puppet.setPosition(Workload::homeOf(instance));
  if (workload.flip && choice(instance, 5) % 2 == 1) puppet.setScale({-1, 1});
  puppet.setDefaultMix(workload.mix);
  puppet.play(0, group.base[current_], {.loop = true, .time = ((2 * (choice(instance, 2) % 8192)) + 1) / 2048.0});
}

void Director::cue(std::uint32_t frame, Puppet& puppet) {
  const Workload& workload = *workload_;
  const Workload::Group& group = workload.groupOf(instance_);
  std::uint32_t wait = std::numeric_limits<std::uint32_t>::max() - frame;
  if (const auto count = static_cast<std::uint32_t>(group.base.size()); workload.switchEvery != 0 && count > 1) {
    const std::uint32_t phase = (frame + (choice(instance_, 3) % workload.switchEvery)) % workload.switchEvery;
    if (phase == 0) {
      current_ = (current_ + 1 + (choice(instance_, 1000 + (2 * frame)) % (count - 1))) % count;
      puppet.play(0, group.base[current_], {.loop = true});
    }
    wait = workload.switchEvery - phase;
  }
  if (workload.overlayEvery != 0 && !group.overlays.empty()) {
    const std::uint32_t phase = (frame + (choice(instance_, 4) % workload.overlayEvery)) % workload.overlayEvery;
    if (phase == 0) {
      puppet.play(1, group.overlays[choice(instance_, 1001 + (2 * frame)) % group.overlays.size()]);
    } else if (phase == workload.overlayHold && frame >= phase) {
      puppet.fadeOut(1, workload.mix);
    }
    wait = std::min(
        {wait, workload.overlayEvery - phase, phase < workload.overlayHold ? workload.overlayHold - phase : wait});
  }
  if (workload.sway != 0) {
    const int swing = std::abs(static_cast<int>((frame + instance_) % 64) - 32);
    puppet.setPosition(Workload::homeOf(instance_) + Vec2(workload.sway * static_cast<float>(swing), 0));
    wait = 1;
  }
  nextCue_ = frame + wait;
}

}  // namespace butai::bench
