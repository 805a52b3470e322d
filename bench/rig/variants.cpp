// Times a crowd with one thing changed beside the plain one, in turns short enough that both meet the same machine.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>

#include "butai/json/internal/writer.hpp"
#include "instruments.hpp"
#include "measure.hpp"
#include "troupe.hpp"

namespace butai::bench {
namespace {

struct Variant {
  const char* name;
  void (*apply)(Troupe& troupe);
  bool oldExport = false;
};

/// One that shows, whatever the rig.
Bone drawnBoneOf(const Puppet& puppet) {
  const std::span<const DrawPart> parts = puppet.drawList().parts;
  return parts.empty() ? puppet.bone(0) : puppet.slot(parts[parts.size() / 2].slot).bone();
}

void setColors(Troupe& troupe) {
  troupe.beforeUpdate = [](std::uint32_t frame, std::span<Puppet> puppets) {
    for (Puppet& puppet : puppets) {
      const float level = static_cast<float>(frame++ % 64) / 64;
      puppet.setColor({1, level, level, 1});
    }
  };
}

void overrideBones(Troupe& troupe) {
  for (const Puppet& puppet : troupe.puppets) drawnBoneOf(puppet).setOverride({.rotation = 20, .additive = true});
}

void overrideAndClear(Troupe& troupe) {
  std::vector<Bone> bones;
  bones.reserve(troupe.puppets.size());
  for (const Puppet& puppet : troupe.puppets) bones.push_back(drawnBoneOf(puppet).setOverride({.rotation = 20}));
  troupe.step();
  for (const Bone& bone : bones) bone.clearOverride();
}

constexpr std::array<Variant, 4> kVariants = {{{"spine_3_8", [](Troupe& /*troupe*/) {}, true},
                                               {"set_color", setColors},
                                               {"bone_override", overrideBones},
                                               {"cleared_override", overrideAndClear}}};

/// The same with the files in a folder "3.8", in the place of the one that is named for their own version.
std::optional<Workload> exportedBySpine38(Workload workload) {
  for (Workload::Group& group : workload.groups) {
    const std::string version = loadRig(group.files).version();
    const std::string folder = '/' + version.substr(0, version.find('.', version.find('.') + 1)) + '/';
    for (std::string* path : {&group.files.binary, &group.files.atlas}) {
      const std::size_t at = path->rfind(folder);
      if (at == std::string::npos || !diskFiles().read(path->replace(at, folder.size(), "/3.8/"))) return std::nullopt;
    }
  }
  return workload;
}

/// The microseconds of a frame, after two that bring the puppets back into the cache.
double timeTurn(Troupe& troupe, bool listsDraws) {
  constexpr int kUntimed = 2, kTimed = 4;
  double start = 0;
  for (int frame = -kUntimed; frame < kTimed; ++frame) {
    if (frame == 0) start = threadMicroseconds();
    troupe.step();
    for (std::size_t i = 0; listsDraws && i < troupe.puppets.size(); ++i) std::ignore = troupe.puppets[i].drawList();
  }
  return (threadMicroseconds() - start) / kTimed;
}

double medianRatio(Troupe& varied, Troupe& plain, bool listsDraws, std::uint32_t runs) {
  constexpr std::uint32_t kTurnsInRun = 5;
  std::vector<double> ratios;
  for (std::uint32_t turn = 0; turn < kTurnsInRun * std::max(runs, 1U); ++turn) {
    const double baseline = timeTurn(plain, listsDraws);
    ratios.push_back(timeTurn(varied, listsDraws) / baseline);
  }
  std::ranges::sort(ratios);
  return std::round(ratios[ratios.size() / 2] * 100) / 100;
}

}  // namespace

std::string measurePortable(const Workload& workload, std::uint32_t runs) {
  Workload portable = workload;
  for (Workload::Group& group : portable.groups) group.files.portable = true;
  Troupe plain(workload, nullptr), varied(portable, nullptr);
  json::Writer out;
  out.beginObject().member("workload", workload.name).member("variant", "portable").member("simd", simdTarget());
  return out.member("over_plain", medianRatio(varied, plain, false, runs)).endObject().text();
}

std::vector<std::string> measureVariants(const Workload& workload, std::uint32_t runs) {
  const std::optional<Workload> old = exportedBySpine38(workload);
  std::vector<std::string> lines;
  for (const Variant& variant : kVariants) {
    json::Writer out;
    out.beginObject().member("workload", workload.name).member("variant", variant.name);
    if (variant.oldExport && !old) {
      out.member("skipped", "its rigs have no namesakes in a folder 3.8");
    } else {
      Troupe plain(workload, nullptr), varied(variant.oldExport ? *old : workload, nullptr);
      variant.apply(varied);
      out.member("over_plain", medianRatio(varied, plain, false, runs));
      out.member("over_plain_with_draw_lists", medianRatio(varied, plain, true, runs));
    }
    lines.push_back(out.endObject().text());
  }
  return lines;
}

}  // namespace butai::bench
