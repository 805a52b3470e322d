#include "trace/tracer.hpp"

#include <vector>

#include "butai/rig/crowd.hpp"
#include "common/scenario.hpp"
#include "trace/trace_lines.hpp"

namespace butai::tool {
namespace {

/// Updates a puppet in a crowd whose other members share its skins and do something else in every other way.
class Neighbours {
 public:
  void update(Puppet& puppet, Seconds dt) {
    constexpr std::size_t kCount = 10, kFramesEach = 7;
    const Rig& rig = puppet.rig();
    while (others_.size() < kCount) others_.emplace_back(rig).setDefaultMix(0.1);
    const std::vector<NameOrIndex> skins(puppet.skins().begin(), puppet.skins().end());
    std::vector<Puppet*> members;
    for (Puppet& other : others_) {
      const std::size_t turn = frame_ + members.size();
      if (!rig.animations().empty() && turn % kFramesEach == 0) {
        other.play(static_cast<int>(turn % 2), (turn / kFramesEach) % rig.animations().size(),
                   {.loop = true, .time = 0.13 * static_cast<double>(turn)});
      }
      other.setSkins(skins);
      other.setPosition(Vec2(static_cast<float>(turn % 50)));
      other.setScale({members.size() % 2 == 0 ? 1 : -0.5, 1});
      other.setYDown(members.size() % 3 == 0);
      members.push_back(&other);
    }
    members.insert(members.begin() + static_cast<std::ptrdiff_t>(frame_++ % kCount), &puppet);
    crowd_.update(members, dt);
  }

 private:
  std::vector<Puppet> others_;
  Crowd crowd_;
  std::size_t frame_ = 0;
};

}  // namespace

Result<> traceScenario(const TraceOptions& options, const std::function<Result<>(std::string_view)>& print) {
  Result<> printed;
  const auto printLine = [&](const std::string& line) {
    if (printed) printed = print(line + '\n');
  };
  ScenarioListener listener = {.event = [&](int frame, const TrackEvent& event) { printLine(eventLine(frame, event)); },
                               .sample = [&](int frame, const Puppet& puppet,
                                             bool withDrawList) { printLine(sampleLine(frame, puppet, withDrawList)); },
                               .officialEvents = true};
  Neighbours neighbours;
  if (options.amongNeighbours) listener.update = [&](Puppet& puppet, Seconds dt) { neighbours.update(puppet, dt); };
  const Result<PlayedScenario> played = playScenario(options.scenario, listener, options.atlas);
  return played ? printed : failure(played.error());
}

}  // namespace butai::tool
