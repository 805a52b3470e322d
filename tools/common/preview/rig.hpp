#pragma once

#include "butai/scene/character.hpp"
#include "common/preview/preview.hpp"

namespace butai::tool {

/// A rig as its RigSetup has it. After changing the setup, call `applySkins` or `startTrack`.
class RigPreview final : public Preview {
 public:
  RigPreview(Scene& scene, PreviewOptions options, const Asset<TexturedRig>& loaded, RigSetup setup);

  [[nodiscard]] Character& character() const { return *character_; }
  [[nodiscard]] RigSetup& setup() const { return *setup_; }
  void applySkins() const { setup_->applySkins(character_->puppet()); }
  void startTrack(std::size_t number, bool fades) const;
  /// Reads the pages again, as premultiplied or as straight.
  void setPremultiplied(bool premultiplied);

  [[nodiscard]] Rect bounds() const override;
  [[nodiscard]] IVec2 naturalSize() const override;
  [[nodiscard]] int oversampling() const override;
  [[nodiscard]] Seconds duration() const override { return setup_->duration(character_->rig()); }
  [[nodiscard]] std::vector<std::string> animations() const override;
  [[nodiscard]] std::string animation() const override { return setup_->tracks[track].animation; }
  void play(const std::string& animation, bool fades) override;
  [[nodiscard]] Seconds time() const override;
  void seek(Seconds time) override;
  void reloaded() override;
  void handleKeys(const Input& input) override;
  [[nodiscard]] std::string caption() const override;
  void describe(PreviewOptions& options) const override;

  std::size_t track = 0;  ///< The one that `animation` and `play` mean.

 private:
  PreviewOptions options_;
  std::shared_ptr<RigSetup> setup_;
  Ref<Character> character_;
};

}  // namespace butai::tool
