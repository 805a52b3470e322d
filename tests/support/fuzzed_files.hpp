#pragma once

#include "butai/core/path.hpp"
#include "butai/image/image.hpp"
#include "support/bare_scene.hpp"

namespace butai::test {

/// A fuzzer's input under any name, but for names of PNG files, which are a small picture.
class FuzzedFiles final : public FileSource {
 public:
  explicit FuzzedFiles(ByteView input) : input_(input) {}

  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    static const Bytes kPicture = encodePng(Image::filled({24, 10}, {255, 128, 0, 200})).value();
    return path::extension(file) == ".png" ? kPicture : Bytes(input_.begin(), input_.end());
  }

 private:
  ByteView input_;
};

/// Runs a frame, draws it, and empties the scene.
inline void showOnce(BareScene& bare) {
  static const Target kTarget({8, 8});
  bare.scene->update(0.25);
  bare.renderer.beginFrame(kTarget);
  bare.scene->draw(bare.renderer);
  bare.renderer.flush();
  bare.scene->root().removeChildren();
  bare.warnings.clear();
}

}  // namespace butai::test
