// The longest stall of the main thread while 200 MB of pixels load behind the waiting screen, against loading the
// same images one a frame on the main thread. Frames come at 60 Hz and are not rasterised. The rows with no device
// leave out the driver's share.

#include <algorithm>
#include <fstream>
#include <thread>

#include <fmt/format.h>

#include "butai/butai.hpp"
#include "rows.hpp"

namespace butai::bench {
namespace {

constexpr std::size_t kBytesToLoad = 200'000'000;

double wallMilliseconds() { return wallMicroseconds() / 1000; }

/// How long this thread has waited for a core while it was ready to run; 0 where the system does not tell.
double queuedMilliseconds() {
  double running = 0;
  double queued = 0;
  std::ifstream("/proc/thread-self/schedstat") >> running >> queued;
  return queued / 1e6;
}

/// Gives one picture under any name.
class OnePicture final : public FileSource {
 public:
  explicit OnePicture(int side) {
    Image picture = Image::filled({side, side});
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        picture.at(x, y) = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y),
                            static_cast<std::uint8_t>(x ^ y), static_cast<std::uint8_t>(x + y)};
      }
    }
    png_ = encodePng(picture).value();
  }
  [[nodiscard]] Result<Bytes> read(std::string_view /*path*/) const override { return png_; }

 private:
  Bytes png_;
};

class HeavyStage final : public Stage {
 public:
  explicit HeavyStage(std::vector<AssetRequest> images) : images_(std::move(images)) {}

 private:
  [[nodiscard]] std::vector<AssetRequest> needs() const override { return images_; }
  void create() override {
    for (const AssetRequest& image : images_) add<Sprite>(image.name)->setName("loaded");
  }

  std::vector<AssetRequest> images_;
};

Result<> loadingRow(int side, Output output) {
  App app({.output = output, .assets = {.files = std::make_shared<OnePicture>(side)}});
  if (Result<> status = app.status(); !status) return status;
  app.renderer().setRasterizing(false);
  app.step();
  const std::size_t imageBytes = static_cast<std::size_t>(side) * static_cast<std::size_t>(side) * sizeof(Rgba8);
  std::vector<AssetRequest> images;
  while (images.size() * imageBytes < kBytesToLoad) images.push_back(asset<Texture>(std::to_string(images.size())));

  double longestWall = 0;
  double longestOwn = 0;  // Working or blocked, but not queued behind other threads.
  int frames = 0;
  const double start = wallMilliseconds();
  for (; !app.stage().find("loaded"); ++frames) {
    const double queuedBefore = queuedMilliseconds();
    const double before = wallMilliseconds();
    if (frames == 0) app.change<HeavyStage>({}, images);
    app.step();
    const double taken = wallMilliseconds() - before;
    longestWall = std::max(longestWall, taken);
    longestOwn = std::max(longestOwn, taken - (queuedMilliseconds() - queuedBefore));
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>((1000.0 / 60) - taken));
  }
  const double seconds = (wallMilliseconds() - start) / 1000;

  app.change<Stage>();
  app.step();
  double blocking = 0;
  for (const AssetRequest& image : images) {
    app.assets().freeUnused();
    app.step();
    blocking = std::max(blocking, millisecondsOf([&] { (void)app.assets().load<Texture>(image.name); }));
  }
  fmt::print(
      R"({{"name":"loading_{}{}","images":{},"megabytes":{},"frames":{},"seconds":{:.2f},"longest_frame_ms":{:.2f},)"
      R"("longest_unqueued_ms":{:.2f},"blocking_cpu_ms":{:.1f}}}{})",
      side, output == Output::None ? "_no_device" : "", images.size(), images.size() * imageBytes / 1'000'000, frames,
      seconds, longestWall, longestOwn, blocking, '\n');
  return {};
}

}  // namespace

Result<> loadingRows() {
  for (const int side : {1024, 2048, 4096}) {
    for (const Output output : {Output::Offscreen, Output::None}) {
      if (Result<> row = loadingRow(side, output); !row) return row;
    }
  }
  return {};
}

}  // namespace butai::bench
