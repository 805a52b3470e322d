// A crowd workload as Character nodes on a stage, timed until the device has all of a frame's data, against the same
// puppets in a bare Crowd. Passes alternate, and each frame keeps its fastest time.

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include <fmt/format.h>

#include "../rig/workload.hpp"
#include "butai/butai.hpp"
#include "butai/rig/crowd.hpp"
#include "rows.hpp"
#include "staged_crowd.hpp"

namespace butai::bench {
namespace {

constexpr int kCrowdPasses = 5;

class FastestFrames {
 public:
  explicit FastestFrames(const Workload& workload)
      : warmup_(workload.warmup), times_(workload.frames, std::numeric_limits<double>::infinity()) {}

  void timePass(const std::function<void(std::uint32_t)>& runFrame) {
    std::uint32_t frame = 0;
    while (frame < warmup_) runFrame(frame++);
    for (double& time : times_) time = std::min(time, millisecondsOf([&] { runFrame(frame++); }));
  }
  [[nodiscard]] double mean() const {
    return std::accumulate(times_.begin(), times_.end(), 0.0) / static_cast<double>(times_.size());
  }

 private:
  std::uint32_t warmup_;
  std::vector<double> times_;
};

/// Returns the last frame's triangles.
std::size_t barePass(const Workload& workload, std::span<const Asset<TexturedRig>> rigs, FastestFrames& times) {
  std::vector<Puppet> puppets;
  std::vector<Director> directors;
  directors.reserve(workload.instances);
  for (std::uint32_t i = 0; i < workload.instances; ++i) {
    directors.emplace_back(workload, i, puppets.emplace_back(rigs[i % rigs.size()]->rig));
  }
  Crowd crowd;
  times.timePass([&](std::uint32_t frame) {
    for (std::size_t i = 0; i < puppets.size(); ++i) directors[i].direct(frame, puppets[i]);
    crowd.update(puppets, workload.dt);
  });
  std::size_t triangles = 0;
  for (const Puppet& puppet : puppets) triangles += puppet.drawList().indices.size() / 3;
  return triangles;
}

gfx::DrawStats stagePass(App& app, const Workload& workload, std::span<const Asset<TexturedRig>> rigs,
                         const Staging& staging, FastestFrames& times) {
  StagedCrowd crowd(app, workload, rigs, staging, workload.instances);
  times.timePass([&](std::uint32_t frame) { crowd.runFrame(frame); });
  return app.stats().drawing;
}

}  // namespace

Result<> characterRows(const std::string& workloadsFile, const std::string& name) {
  const Result<Workload> workload = workloadNamed(workloadsFile, name);
  if (!workload) return failure(workload.error());
  App app({.output = Output::Offscreen, .assets = {.folders = {""}}});
  if (Result<> status = app.status(); !status) return status;
  app.renderer().setRasterizing(false);
  std::vector<Asset<TexturedRig>> rigs;
  for (const Workload::Group& group : workload->groups) {
    // Nothing is rasterised, so a pixel stands in for each page.
    TexturedRig textured{loadRig(group.files)};
    for (std::size_t i = 0; i < textured.rig.pages().size(); ++i) textured.pages.emplace_back(Image::filled({1, 1}));
    rigs.emplace_back(std::move(textured));
  }

  FastestFrames bare(*workload);
  struct Row {
    const char* prefix;
    Staging staging;
    FastestFrames times;
    gfx::DrawStats drawn = {};
  };
  std::array rows = {Row{"stage", {}, bare}, Row{"sorted_stage", {.milling = true}, bare},
                     Row{"shadow_stage", {.shadows = true}, bare}, Row{"in_slot_stage", {.inSlots = true}, bare},
                     Row{"processor_stage", {.skinning = gfx::Skinning::Processor}, bare}};
  std::size_t bareTriangles = 0;
  for (int pass = 0; pass < kCrowdPasses; ++pass) {
    bareTriangles = barePass(*workload, rigs, bare);
    for (Row& row : rows) row.drawn = stagePass(app, *workload, rigs, row.staging, row.times);
  }
  for (const Row& row : rows) {
    const double time = row.times.mean();
    fmt::print(R"({{"name":"{}_{}","characters":{},"draw_calls":{},"triangles":{},"bare_triangles":{},)"
               R"("buffer_bytes":{},"ms":{:.3f},"bare_ms":{:.3f},"ratio":{:.2f},"over_plain":{:.2f}}}{})",
               row.prefix, name, workload->instances, row.drawn.drawCalls, row.drawn.triangles, bareTriangles,
               row.drawn.bufferBytes, time, bare.mean(), time / bare.mean(), time / rows.front().times.mean(), '\n');
  }
  return {};
}

}  // namespace butai::bench
