// PNG files: one picture, numbered frames, and sprite sheets.

#include <vector>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/core/path.hpp"
#include "export/writer.hpp"

namespace butai::tool {
namespace {

/// What every device can hold. A larger frame gets a page to itself.
constexpr int kSheetSide = 4096;

class PngWriter final : public ClipWriter {
 public:
  using ClipWriter::ClipWriter;

  Result<> add(int number, Image& frame) override {
    const std::string file = clip.output.format == Format::Frames ? clip.output.framePath(number) : clip.output.path();
    return encodePng(frame).and_then([&](const Bytes& content) { return clip.save(file, content); });
  }
};

/// Writes an atlas whose regions have the clip's name and an index. Frames are trimmed, and laid out in rows.
class SheetWriter final : public ClipWriter {
 public:
  using ClipWriter::ClipWriter;

  Result<> add(int number, Image& frame) override {
    // A held pose is stored once.
    if (frame != previous_) {
      const PixelBox box = boxAround(frame.size(), [&](int x, int y) { return frame.at(x, y).a != 0; });
      if (Result<> made = makeRoom(box.size() + 2); !made) return made;
      place(frame, box);
      previous_ = std::move(frame);
    }
    regions_ += fmt::format("{}\nindex:{}\n{}", safeName(clip.name), number, placement_);
    return {};
  }

  Result<> finish() override {
    Result<> outcome = closePage().and_then([&] { return clip.mayReplace(clip.output.path()); });
    for (const auto& [file, content] : pages_) {
      if (outcome) outcome = clip.mayReplace(file);
    }
    for (const auto& [file, content] : pages_) {
      if (outcome) outcome = clip.save(file, content);
    }
    return outcome ? clip.save(clip.output.path(), asBytes(atlas_)) : outcome;
  }

 private:
  Result<> makeRoom(IVec2 room) {
    if (next_.x + room.x > page_.width) next_ = {0, used_.y};
    if (!page_.empty() && next_.y + room.y <= page_.height) return {};
    if (Result<> closed = page_.empty() ? Result<>() : closePage(); !closed) return closed;
    const IVec2 cell = clip.size + 2;
    const int columns = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(clip.frames) * cell.y / cell.x)));
    const int width = std::max(std::min(std::min(columns, kSheetSide) * cell.x, kSheetSide), cell.x);
    page_ = Image::filled({width, std::max(std::min(std::min(clip.frames, kSheetSide) * cell.y, kSheetSide), cell.y)});
    next_ = used_ = {0, 0};
    return {};
  }

  /// The rim of one pixel keeps filtering from reaching a neighbour.
  void place(const Image& frame, const PixelBox& box) {
    const IVec2 room = box.size() + 2;
    for (int y = 0; y < room.y; ++y) {
      for (int x = 0; x < room.x; ++x) {
        const IVec2 from = glm::clamp(box.low + IVec2(x, y) - 1, IVec2(0), frame.size() - 1);
        page_.at(next_.x + x, next_.y + y) = frame.at(from.x, from.y);
      }
    }
    placement_ = fmt::format("bounds:{},{},{},{}\noffsets:{},{},{},{}\n", next_.x + 1, next_.y + 1, box.size().x,
                             box.size().y, box.low.x, frame.height - box.high.y, frame.width, frame.height);
    used_ = glm::max(used_, next_ + room);
    next_.x += room.x;
  }

  Result<> closePage() {
    Image cropped = Image::filled(used_);
    for (int y = 0; y < used_.y; ++y) std::copy_n(&page_.at(0, y), used_.x, &cropped.at(0, y));
    Result<Bytes> content = encodePng(cropped);
    if (!content) return clip.writeFailure(content.error().cause);
    const std::string name =
        safeName(clip.output.stem) + (pages_.empty() ? "" : '~' + std::to_string(pages_.size() + 1)) + ".png";
    atlas_ += fmt::format("{}{}\nsize:{},{}\nfilter:Linear,Linear\npma:false\n{}", pages_.empty() ? "" : "\n", name,
                          used_.x, used_.y, std::exchange(regions_, {}));
    pages_.emplace_back(path::join(clip.output.folder, name), std::move(*content));
    return {};
  }

  Image page_;
  Image previous_;
  IVec2 next_{0, 0};
  IVec2 used_{0, 0};
  std::string placement_;  ///< The atlas's lines for the last frame.
  std::string regions_;    ///< Those for the open page.
  std::string atlas_;
  std::vector<std::pair<std::string, Bytes>> pages_;
};

}  // namespace

std::unique_ptr<ClipWriter> makePngWriter(Clip clip) { return std::make_unique<PngWriter>(std::move(clip)); }
std::unique_ptr<ClipWriter> makeSheetWriter(Clip clip) { return std::make_unique<SheetWriter>(std::move(clip)); }

}  // namespace butai::tool
