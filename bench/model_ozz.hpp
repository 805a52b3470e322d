#pragma once

// The ozz-animation side of butai-bench-model, built only when BUTAI_OZZ_DIR names an installation of it.

#ifdef BUTAI_BENCH_OZZ

#include <cstring>
#include <string>

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>

#include "butai/model/description.hpp"

/// A model's nodes, first clip and first skin in ozz's form, with its key reduction at the default tolerance.
struct OzzModel {
  using RawJoint = ozz::animation::offline::RawSkeleton::Joint;

  explicit OzzModel(const butai::model::Description& model) : jointOf(model.nodes.size()) {
    using namespace ozz::animation::offline;
    RawSkeleton rawSkeleton;
    RawAnimation raw;
    addChildren(model, butai::model::kNone, rawSkeleton.roots, raw);
    skeleton = SkeletonBuilder()(rawSkeleton);

    raw.duration = model.clips[0].duration;
    for (const butai::model::Channel& channel : model.clips[0].channels) {
      RawAnimation::JointTrack& track = raw.tracks[jointOf[channel.node]];
      const auto copyKeys = [&](auto& keys, std::size_t width) {
        keys.resize(channel.times.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
          keys[i].time = channel.times[i];
          std::memcpy(&keys[i].value.x, &channel.values[i * width], width * sizeof(float));
        }
      };
      if (channel.property == butai::model::Property::Position) copyKeys(track.translations, 3);
      if (channel.property == butai::model::Property::Rotation) copyKeys(track.rotations, 4);
      if (channel.property == butai::model::Property::Scale) copyKeys(track.scales, 3);
    }
    RawAnimation reduced;
    AnimationOptimizer()(raw, *skeleton, &reduced);
    animation = AnimationBuilder()(reduced);

    for (const butai::model::Joint& joint : model.skins[0].joints) {
      skinJoints.push_back(jointOf[joint.node]);
      std::memcpy(inverseBinds.emplace_back().cols, &joint.inverseBind, sizeof joint.inverseBind);
    }
  }

  /// ozz numbers joints depth first, as this does.
  void addChildren(const butai::model::Description& model, butai::model::Index parent, RawJoint::Children& joints,
                   ozz::animation::offline::RawAnimation& raw) {
    for (butai::model::Index i = 0; i < model.nodes.size(); ++i) {
      const butai::model::Node& node = model.nodes[i];
      if (node.parent != parent) continue;
      RawJoint& joint = joints.emplace_back();
      joint.name = std::to_string(i).c_str();
      joint.transform = {{node.position.x, node.position.y, node.position.z},
                         {node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w},
                         {node.scale.x, node.scale.y, node.scale.z}};
      jointOf[i] = raw.tracks.size();
      raw.tracks.push_back(
          {{{0, joint.transform.translation}}, {{0, joint.transform.rotation}}, {{0, joint.transform.scale}}});
      addChildren(model, i, joint.children, raw);
    }
  }

  std::vector<std::size_t> jointOf, skinJoints;
  std::vector<ozz::math::Float4x4> inverseBinds;
  ozz::unique_ptr<ozz::animation::Skeleton> skeleton;
  ozz::unique_ptr<ozz::animation::Animation> animation;
};

class OzzPoser {
 public:
  explicit OzzPoser(const OzzModel& model)
      : model_(model),
        context_(model.skeleton->num_joints()),
        locals_(model.skeleton->num_soa_joints()),
        worlds_(model.skeleton->num_joints()),
        joints_(model.skinJoints.size()) {}

  void pose(float time) {
    ozz::animation::SamplingJob sampling;
    sampling.animation = model_.animation.get();
    sampling.context = &context_;
    sampling.ratio = time / model_.animation->duration();
    sampling.output = ozz::make_span(locals_);
    sampling.Run();
    ozz::animation::LocalToModelJob toModel;
    toModel.skeleton = model_.skeleton.get();
    toModel.input = ozz::make_span(locals_);
    toModel.output = ozz::make_span(worlds_);
    toModel.Run();
    for (std::size_t i = 0; i < joints_.size(); ++i)
      joints_[i] = worlds_[model_.skinJoints[i]] * model_.inverseBinds[i];
  }

  [[nodiscard]] butai::Vec3 lastJoint() const {
    butai::Vec3 place;
    ozz::math::Store3PtrU(joints_.back().cols[3], &place.x);
    return place;
  }

 private:
  const OzzModel& model_;
  ozz::animation::SamplingJob::Context context_;
  ozz::vector<ozz::math::SoaTransform> locals_;
  ozz::vector<ozz::math::Float4x4> worlds_, joints_;
};

#endif
