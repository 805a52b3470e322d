// A crowd workload as Character nodes on a stage, timed until the vertex buffers are full, against the same puppets in
// a bare Crowd. Passes alternate, and each frame keeps its fastest time.

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include <fmt/format.h>

#include "../rig/workload.hpp"
#include "butai/butai.hpp"
#include "butai/rig/crowd.hpp"
#include "rows.hpp"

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

/// A director places the puppet, where a game would place the node.
void movePlacementToNode(Character& character) {
  character.setPosition(character.puppet().position());
  character.puppet().teleport({0, 0});
}

/// `milling` characters are sorted by y, and walk up and down past each other.
gfx::DrawStats stagePass(App& app, const Workload& workload, std::span<const Asset<TexturedRig>> rigs, bool milling,
                         FastestFrames& times) {
  app.change<Stage>();
  app.step();
  app.stage().camera().setCenter({0, 0});
  app.stage().camera().setZoom(0.2F);  // All are on the screen.
  app.stage().root().setSortsByY(milling);
  std::vector<Character*> characters;
  std::vector<Director> directors;
  directors.reserve(workload.instances);
  for (std::uint32_t i = 0; i < workload.instances; ++i) {
    Character& character = *characters.emplace_back(app.stage().add<Character>(rigs[i % rigs.size()]).get());
    directors.emplace_back(workload, i, character.puppet());
    movePlacementToNode(character);
    character.setScale(character.puppet().scale());
    character.puppet().setScale({1, 1});
  }
  times.timePass([&](std::uint32_t frame) {
    for (std::size_t i = 0; i < characters.size(); ++i) {
      directors[i].direct(frame, characters[i]->puppet());
      if (workload.sway != 0) movePlacementToNode(*characters[i]);
      if (!milling) continue;
      const auto place = static_cast<std::uint32_t>(i);
      const int stride = std::abs(static_cast<int>((frame + choice(place, 7)) % 512) - 256);
      characters[i]->setPosition(Workload::homeOf(place) + Vec2(0, stride));
    }
    app.step(1, workload.dt);
  });
  return app.stats().drawing;
}

}  // namespace

Result<> characterRow(const std::string& workloadsFile, const std::string& name) {
  const Workloads all = readWorkloads(workloadsFile);
  const auto workload = std::ranges::find(all.workloads, name, &Workload::name);
  if (workload == all.workloads.end()) {
    return failure({.code = ErrorCode::NotFound, .file = workloadsFile, .cause = "no workload is named " + name});
  }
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
    bool milling;
    FastestFrames times;
    gfx::DrawStats drawn = {};
  };
  std::array rows = {Row{"stage", false, FastestFrames(*workload)},
                     Row{"sorted_stage", true, FastestFrames(*workload)}};
  std::size_t bareTriangles = 0;
  for (int pass = 0; pass < kCrowdPasses; ++pass) {
    bareTriangles = barePass(*workload, rigs, bare);
    for (Row& row : rows) row.drawn = stagePass(app, *workload, rigs, row.milling, row.times);
  }
  for (const Row& row : rows) {
    fmt::print(R"({{"name":"{}_{}","characters":{},"draw_calls":{},"triangles":{},"bare_triangles":{},)"
               R"("buffer_bytes":{},"ms":{:.3f},"bare_ms":{:.3f},"ratio":{:.2f}}}{})",
               row.prefix, name, workload->instances, row.drawn.drawCalls, row.drawn.triangles, bareTriangles,
               row.drawn.bufferBytes, row.times.mean(), bare.mean(), row.times.mean() / bare.mean(), '\n');
  }
  return {};
}

}  // namespace butai::bench
