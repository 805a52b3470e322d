// butai-bench-model MODEL [COPIES]: the time to pose copies of a model, from sampling its first clip to joint matrices,
// beside a plain loop and, where the build has it, ozz-animation. docs/performance.md has the method and figures.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <functional>

#include <glm/gtc/matrix_transform.hpp>

#include "butai/model/instance.hpp"
#include "model_ozz.hpp"

namespace {

using namespace butai;
using namespace butai::model;

/// Posing as tutorials teach it: a search and a slerp for each channel, and 4 x 4 matrices.
class PlainPoser {
 public:
  explicit PlainPoser(const Description& model)
      : model_(model), locals_(model.nodes.size()), worlds_(model.nodes.size()), joints_(model.skins[0].joints.size()) {
    for (std::size_t i = 0; i < locals_.size(); ++i) {
      locals_[i] = {model.nodes[i].position, model.nodes[i].rotation, model.nodes[i].scale};
      if (model.nodes[i].parent == kNone) order_.push_back(i);
    }
    for (std::size_t next = 0; next < order_.size(); ++next) {
      for (std::size_t i = 0; i < locals_.size(); ++i) {
        if (model.nodes[i].parent == order_[next]) order_.push_back(i);
      }
    }
  }

  void pose(float time) {
    for (const Channel& channel : model_.clips[0].channels) sample(channel, time);
    for (const std::size_t node : order_) {
      const Local& local = locals_[node];
      const Mat4 matrix =
          glm::scale(glm::translate(Mat4(1), local.position) * glm::mat4_cast(local.rotation), local.scale);
      worlds_[node] = model_.nodes[node].parent == kNone ? matrix : worlds_[model_.nodes[node].parent] * matrix;
    }
    const std::vector<Joint>& joints = model_.skins[0].joints;
    for (std::size_t i = 0; i < joints.size(); ++i) joints_[i] = worlds_[joints[i].node] * joints[i].inverseBind;
  }

  [[nodiscard]] Vec3 lastJoint() const { return joints_.back()[3]; }

 private:
  struct Local {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
  };

  void sample(const Channel& channel, float time) {
    const auto& times = channel.times;
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    const std::size_t a = std::max<std::size_t>(after, 1) - 1;
    const std::size_t b = std::min(after, times.size() - 1);
    const float t = a == b ? 0 : (time - times[a]) / (times[b] - times[a]);
    const float* v = channel.values.data();
    const auto vector = [v](std::size_t key) { return Vec3(v[3 * key], v[(3 * key) + 1], v[(3 * key) + 2]); };
    const auto turn = [v](std::size_t key) {
      return Quat(v[(4 * key) + 3], v[4 * key], v[(4 * key) + 1], v[(4 * key) + 2]);
    };
    Local& local = locals_[channel.node];
    if (channel.property == Property::Position) local.position = glm::mix(vector(a), vector(b), t);
    if (channel.property == Property::Rotation) local.rotation = glm::slerp(turn(a), turn(b), t);
    if (channel.property == Property::Scale) local.scale = glm::mix(vector(a), vector(b), t);
  }

  const Description& model_;
  std::vector<std::size_t> order_;
  std::vector<Local> locals_;
  std::vector<Mat4> worlds_, joints_;
};

struct Contender {
  const char* name;
  std::function<Vec3()> frame;  ///< Poses all copies a 60th of a second on, and returns where one joint is.
  double best = 1e9;
  Vec3 joint{0};
};

/// Gives each copy its own phase, and a looping clock.
template <class Poser, class Shared>
Contender contender(const char* name, const Shared& shared, std::size_t copies, double duration) {
  auto posers = std::make_shared<std::vector<std::pair<std::unique_ptr<Poser>, double>>>();
  for (std::size_t i = 0; i < copies; ++i) {
    posers->emplace_back(std::make_unique<Poser>(shared),
                         duration * static_cast<double>(i) / static_cast<double>(copies));
  }
  return {name, [posers, duration] {
            for (auto& [poser, time] : *posers) {
              time += 1.0 / 60;
              if (time >= duration) time -= duration;
              poser->pose(static_cast<float>(time));
            }
            return posers->back().first->lastJoint();
          }};
}

int run(const Prototype& prototype, std::size_t copies) {
  const Description& model = prototype.description();
  const auto skinned = std::ranges::find(model.parts, 0U, &Part::skin);
  if (model.clips.empty() || skinned == model.parts.end()) {
    std::fprintf(stderr, "%s has no skin or no animation\n", model.file.c_str());
    return 1;
  }
  const double duration = model.clips[0].duration;
  std::vector<Instance> instances;
  for (std::size_t i = 0; i < copies; ++i) {
    const double phase = duration * static_cast<double>(i) / static_cast<double>(copies);
    instances.emplace_back(prototype).play(0, 0, {.loop = true, .time = phase});
  }
  const auto frame = [&] {
    for (Instance& instance : instances) instance.update(1.0 / 60);
    return instances.back().matrices(static_cast<Index>(skinned - model.parts.begin())).back().affine().origin;
  };
  std::vector<Contender> contenders = {{"butai", frame}, contender<PlainPoser>("plain", model, copies, duration)};
#ifdef BUTAI_BENCH_OZZ
  const OzzModel converted(model);
  contenders.push_back(contender<OzzPoser>("ozz", converted, copies, duration));
#endif

  constexpr int kRounds = 30;
  constexpr int kFrames = 31;
  for (int round = 0; round < kRounds; ++round) {
    for (Contender& each : contenders) {
      const std::clock_t start = std::clock();
      for (int i = 0; i < kFrames; ++i) each.joint = each.frame();
      each.best = std::min(each.best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kFrames);
    }
  }
  for (const Contender& each : contenders) {
    std::printf(R"({"poser":"%s","copies":%zu,"ms_per_frame":%.4f,"times_butai":%.2f,"joint_distance":%.1e})"
                "\n",
                each.name, copies, each.best * 1000, each.best / contenders[0].best,
                static_cast<double>(glm::distance(each.joint, contenders[0].joint)));
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  const long copies = argc > 2 ? std::strtol(argv[2], nullptr, 10) : 1000;
  if (argc < 2 || copies < 1) {
    std::fputs("usage: butai-bench-model MODEL [COPIES]\n", stderr);
    return 2;
  }
  const Result<Prototype> prototype = Prototype::load(argv[1]);
  if (prototype) return run(*prototype, static_cast<std::size_t>(copies));
  std::fprintf(stderr, "%s\n", prototype.error().message().c_str());
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
