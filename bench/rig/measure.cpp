#include "measure.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <stdexcept>

#include "checksum.hpp"
#include "instruments.hpp"
#include "troupe.hpp"

namespace butai::bench {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

double rounded(double number) { return std::round(number * 1e4) / 1e4; }

void writeCheckedPass(json::Writer& out, const Workload& workload, Scheduler* scheduler) {
  const double heap = heapBytes();
  Troupe troupe(workload, scheduler);
  Checksum checksum;
  // Tables that are built on first play allocate, so the frames that do are counted as well as the calls.
  std::uint32_t allocatingFrames = 0;
  const std::uint64_t before = allocationCount();
  for (std::uint32_t frame = 1; frame <= workload.frames; ++frame) {
    const std::uint64_t known = allocationCount();
    troupe.step();
    if (allocationCount() != known) ++allocatingFrames;
    for (std::uint32_t i = 0; i < workload.instances && frame % workload.checkEvery == 0; ++i)
      checksum.add(i, troupe.puppets[i].drawList());
  }
  out.member("allocations_per_frame", rounded(static_cast<double>(allocationCount() - before) / workload.frames));
  out.member("frames_that_allocate", allocatingFrames);

  checksum.write(out.key("checksum").beginObject());
  // A crowd's means barely move when every phase is wrong, so some instances are reported alone.
  constexpr std::uint32_t kFirstProbes = 6;
  out.key("probes").beginObject();
  for (std::uint32_t i = 0; i < workload.instances; ++i) {
    if (i >= kFirstProbes && i + 1 != workload.instances) continue;
    Checksum alone;
    alone.add(i, troupe.puppets[i].drawList());
    out.array(std::to_string(i), alone.probe());
  }
  out.endObject().endObject();
  out.member("heap_bytes_per_instance_with_rigs_and_output", std::lround((heapBytes() - heap) / workload.instances));
}

/// A processor that has been idle may run at half its speed for the first tens of milliseconds, which is longer than
/// a small workload's whole pass.
void wakeProcessor(const Workload& workload, Scheduler* scheduler) {
  constexpr double kMicroseconds = 100'000;
  if (threadMicroseconds() >= kMicroseconds) return;
  for (Troupe troupe(workload, scheduler); threadMicroseconds() < kMicroseconds;) troupe.step();
}

/// Every pass does the same work, so each block of frames keeps its fastest time.
void writeTimedPasses(json::Writer& out, const Workload& workload, std::uint32_t runs, Scheduler* scheduler) {
  const auto now = scheduler != nullptr ? wallMicroseconds : threadMicroseconds;
  const std::uint32_t block = std::max(1U, 200 / workload.instances);
  const double instanceFrames = static_cast<double>(workload.instances) * workload.frames;
  std::vector<double> best((workload.frames + block - 1) / block, kNever), passes;
  wakeProcessor(workload, scheduler);
  for (std::uint32_t run = 0; run < runs; ++run) {
    Troupe troupe(workload, scheduler);
    double total = 0;
    for (std::uint32_t first = 0; first < workload.frames; first += block) {
      const double start = now();
      for (std::uint32_t frame = first; frame < std::min(workload.frames, first + block); ++frame) troupe.step();
      const double took = now() - start;
      best[first / block] = std::min(best[first / block], took);
      total += took;
    }
    passes.push_back(rounded(total / instanceFrames));
  }
  const double sum = std::accumulate(best.begin(), best.end(), 0.0);
  out.member("us_per_instance_frame", rounded(sum / instanceFrames))
      .member("ms_per_frame", rounded(sum / workload.frames / 1000));
  out.array("passes_us", passes);
}

/// Writes the cost of what `make` returns, shared among `count` things. `prepare` is not timed.
template <class Prepare, class Make>
void writeCost(json::Writer& out, std::string_view key, int count, const Prepare& prepare, const Make& make) {
  constexpr int kRuns = 30;
  double best = kNever, bytes = 0;
  std::uint64_t calls = 0;
  for (int run = 0; run < kRuns; ++run) {
    auto prepared = prepare();
    const double heap = heapBytes();
    calls = allocationCount();
    const double start = threadMicroseconds();
    make(prepared);
    best = std::min(best, threadMicroseconds() - start);
    calls = allocationCount() - calls;
    bytes = heapBytes() - heap;
  }
  out.key(key).beginObject().member("us", rounded(best / count)).member("heap_bytes", std::lround(bytes / count));
  out.member("allocations", calls / count).endObject();
}

Bytes contentOf(const std::string& path) {
  const Result<Bytes> content = diskFiles().read(path);
  return content ? *content : throw std::runtime_error(content.error().message());
}

void addInstance(std::vector<Puppet>& puppets, const Rig& rig, const RigFiles& files) {
  Puppet& puppet = puppets.emplace_back(rig);
  if (!files.skin.empty()) {
    puppet.setSkin(files.skin);
    puppet.resetSlots();
  }
  puppet.play(0, files.animation, {.loop = true});
}

}  // namespace

std::string measureWorkload(const Workload& workload, std::uint32_t runs, std::uint32_t threads) {
  Workers workers(threads - 1);
  Scheduler* scheduler = threads > 1 ? &workers : nullptr;
  json::Writer out;
  out.beginObject().member("workload", workload.name).member("simd", simdTarget()).member("threads", threads);
  out.member("instances", workload.instances).member("frames", workload.frames);
  writeCheckedPass(out, workload, scheduler);
  if (runs > 0) writeTimedPasses(out, workload, runs, scheduler);
  return out.endObject().text();
}

std::string measureLoading(const RigFiles& files) {
  const Bytes atlas = contentOf(files.atlas);
  json::Writer out;
  out.beginObject().member("load", files.name);
  for (const auto& [format, path] : {std::pair("binary", files.binary), std::pair("json", files.json)}) {
    const Bytes content = contentOf(path);
    writeCost(
        out, format, 1, [] { return std::optional<Rig>(); },
        [&](std::optional<Rig>& loaded) {
          loaded = Rig::fromMemory(content, asText(atlas), {.atlas = files.atlas}).value();
        });
  }
  writeCost(
      out, "first_play", 1, [&] { return loadRig(files); }, [&](const Rig& fresh) { fresh.prepare(files.animation); });
  writeCost(out, "prepare_all", 1, [&] { return loadRig(files); }, [](const Rig& fresh) { fresh.prepare(); });

  constexpr int kInstances = 200;
  // A rig keeps the memory of its dead puppets, so each run has a new one, whose tables are already built.
  struct Room {
    Rig rig;
    std::vector<Puppet> puppets;
  };
  const auto room = [&] {
    Room fresh = {loadRig(files), {}};
    fresh.puppets.reserve(kInstances + 1);
    addInstance(fresh.puppets, fresh.rig, files);
    return fresh;
  };
  writeCost(out, "instance", kInstances, room, [&](Room& fresh) {
    for (int i = 0; i < kInstances; ++i) addInstance(fresh.puppets, fresh.rig, files);
  });
  return out.endObject().text();
}

}  // namespace butai::bench
