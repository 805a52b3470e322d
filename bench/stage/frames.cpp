// Whole frames of a crowd by the wall clock, with its real pages and every pixel drawn, and the most characters that
// hold 60 Hz. Nothing waits for a display. The figures are the graphics device's as much as Butai's, so it is named.

#include <algorithm>
#include <tuple>

#include <SDL3/SDL_opengl.h>
#include <SDL3/SDL_video.h>
#include <fmt/format.h>

#include "rows.hpp"
#include "staged_crowd.hpp"

namespace butai::bench {
namespace {

constexpr double kFrameAt60Hz = 1000.0 / 60;

std::string deviceName() {
  const auto getString = reinterpret_cast<decltype(&glGetString)>(SDL_GL_GetProcAddress("glGetString"));
  const auto* name = getString != nullptr ? reinterpret_cast<const char*>(getString(GL_RENDERER)) : nullptr;
  return name != nullptr ? name : "unknown";
}

/// The mean, in milliseconds. The processor and the device overlap as they do in a game, and only the last frame is
/// waited for.
double wholeFrameTime(App& app, const Workload& workload, std::span<const Asset<TexturedRig>> rigs,
                      gfx::Skinning skinning, std::uint32_t count) {
  constexpr std::uint32_t kWarmUp = 4, kFewestFrames = 4, kMostFrames = 120;
  constexpr double kEnoughMicroseconds = 5e5;
  StagedCrowd crowd(app, workload, rigs, {.skinning = skinning}, count);
  const auto finishedAt = [&] {
    std::ignore = app.renderer().read(app.renderer().target(), Rect{0, 0, 1, 1});
    return wallMicroseconds();
  };
  for (std::uint32_t frame = 0; frame < kWarmUp; ++frame) crowd.runFrame(frame);
  const double start = finishedAt();
  std::uint32_t frames = 0;
  while (frames < kFewestFrames || (frames < kMostFrames && wallMicroseconds() - start < kEnoughMicroseconds))
    crowd.runFrame(kWarmUp + frames++);
  return (finishedAt() - start) / 1000 / frames;
}

/// The highest count that holds, to within 3%.
template <class Holds>
std::uint32_t mostThatHold(const Holds& holds) {
  constexpr std::uint32_t kMostTried = 1U << 17;
  std::uint32_t held = 0, failed = 16;
  for (; failed <= kMostTried && holds(failed); failed *= 2) held = failed;
  while (held < kMostTried && failed - held > std::max(held / 32, 1U)) {
    const std::uint32_t middle = (held + failed) / 2;
    (holds(middle) ? held : failed) = middle;
  }
  return held;
}

}  // namespace

Result<> frameRows(const std::string& workloadsFile, const std::string& name) {
  const Result<Workload> workload = workloadNamed(workloadsFile, name);
  if (!workload) return failure(workload.error());
  App app({.output = Output::Offscreen, .assets = {.folders = {""}}});
  if (Result<> status = app.status(); !status) return status;
  std::vector<Asset<TexturedRig>> rigs;
  for (const Workload::Group& group : workload->groups) {
    app.assets().define<TexturedRig>(group.files.name, group.files.binary, {.atlas = group.files.atlas});
    const Asset<TexturedRig>& rig = rigs.emplace_back(app.assets().get<TexturedRig>(group.files.name));
    if (rig.error() != nullptr) return failure(*rig.error());
  }
  for (const gfx::Skinning skinning : {gfx::Skinning::Device, gfx::Skinning::Processor}) {
    const auto timeOf = [&](std::uint32_t count) { return wholeFrameTime(app, *workload, rigs, skinning, count); };
    const double time = timeOf(workload->instances);
    const std::uint32_t most = mostThatHold([&](std::uint32_t count) { return timeOf(count) <= kFrameAt60Hz; });
    fmt::print(
        R"({{"name":"frames_{}","skinning":"{}","device":"{}","characters":{},"ms":{:.2f},"most_at_60_hz":{}}}{})",
        name, app.renderer().skinning() == gfx::Skinning::Device ? "device" : "processor", deviceName(),
        workload->instances, time, most, '\n');
  }
  return {};
}

}  // namespace butai::bench
