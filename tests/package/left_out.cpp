// A user's program on a build with no optional library. Its argument is the folder `tests`, whose files it tries.

#include <cstdio>
#include <string>

#include <butai/audio/sound.hpp>
#include <butai/image/image.hpp>
#include <butai/model/prototype.hpp>
#include <butai/tiled/map.hpp>
#include <butai/tiled/world.hpp>

namespace {

class Checks {
 public:
  explicit Checks(std::string folder) : folder_(std::move(folder)) {}

  template <class T>
  void loads(const std::string& file) {
    expect(file, T::load(pathOf(file)), "");
  }

  template <class T>
  void refuses(const std::string& file, const std::string& format, const std::string& option) {
    expect(file, T::load(pathOf(file)), refusal(pathOf(file), format, option));
  }

  template <class T>
  void recognisesAndRefuses(const std::string& file, const std::string& format, const std::string& option) {
    const butai::Result<butai::Bytes> content = butai::diskFiles().read(pathOf(file));
    if (!content || !T::recognizes(*content)) fail(file + " is not recognised");
    refuses<T>(file, format, option);
  }

  void refusesToSavePng() {
    const std::string file = "saved.png";
    expect(file, butai::savePng(file, butai::Image::filled({1, 1})), refusal(file, "PNG images", "BUTAI_WITH_PNG"));
  }

  [[nodiscard]] bool passed() const { return passed_; }

 private:
  [[nodiscard]] std::string pathOf(const std::string& file) const { return folder_ + "/" + file; }

  static std::string refusal(const std::string& path, const std::string& format, const std::string& option) {
    return path + ": this build of Butai leaves out " + format + " (build Butai with -D" + option + "=ON)";
  }

  template <class T>
  void expect(const std::string& file, const butai::Result<T>& result, const std::string& wanted) {
    const std::string got = result ? "" : result.error().message();
    if (got != wanted) fail(file + " gave \"" + got + "\", not \"" + wanted + "\"");
    if (!result && result.error().code != butai::ErrorCode::Unsupported) fail(file + " gave the wrong error code");
  }

  void fail(const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    passed_ = false;
  }

  std::string folder_;
  bool passed_ = true;
};

}  // namespace

int main(int argc, char** argv) {
  using namespace butai;
  Checks check(argv[argc - 1]);
  check.recognisesAndRefuses<Image>("image/data/alpha.gif", "GIF images", "BUTAI_WITH_GIF");
  check.recognisesAndRefuses<Image>("image/data/rgb.jpg", "JPEG images", "BUTAI_WITH_JPEG");
  check.recognisesAndRefuses<Image>("image/data/rgb.png", "PNG images", "BUTAI_WITH_PNG");
  check.recognisesAndRefuses<Image>("image/data/rgb.webp", "WebP images", "BUTAI_WITH_WEBP");
  check.refusesToSavePng();
  for (const std::string name : {"wav_data_size_2_over.wav", "tagged.ogg", "tagged.flac", "mp3_leading_zeros.mp3"}) {
    check.recognisesAndRefuses<Sound>("audio/data/" + name, "WAV, Ogg, FLAC and MP3 sounds", "BUTAI_WITH_SNDFILE");
  }
  check.recognisesAndRefuses<model::Description>("model/data/sliding.x", "DirectX X models", "BUTAI_WITH_ASSIMP");
  check.refuses<tiled::Map>("tiled/data/maps/infinite-negative.tmj", "maps compressed with Zstandard",
                            "BUTAI_WITH_ZSTD");
  check.refuses<tiled::World>("tiled/data/worlds/patterns.world", "the patterns of Tiled worlds", "BUTAI_WITH_PCRE2");

  check.loads<Image>("image/data/rgb.bmp");
  check.loads<Image>("image/data/rgb.tga");
  check.loads<model::Prototype>("model/data/keyframes.gltf");
  check.loads<model::Prototype>("model/data/sliding.fbx");
  check.loads<tiled::Map>("tiled/data/maps/staggered-y-even.tmj");  // In zlib.
  check.loads<tiled::World>("tiled/data/worlds/listed.world");
  return check.passed() ? 0 : 1;
}
