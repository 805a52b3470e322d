// PNG files: one picture, numbered frames, and sprite sheets.

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "butai/core/internal/shelf_packer.hpp"
#include "butai/core/path.hpp"
#include "common/export/writer.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

/// What every device can hold. A larger frame gets a page to itself.
constexpr int kSheetSide = 4096;

/// Deletes a file if an earlier export made it, unless this one was read from it.
Result<> removeStale(const Clip& clip, const std::string& file) {
  std::error_code problem;
  if (clip.isNoInput(file) && clip.isEarlierExport(file)) std::filesystem::remove(path::toNative(file), problem);
  if (!problem) return {};
  return failure({.code = ErrorCode::WriteFailed,
                  .file = file,
                  .cause = "cannot delete this part of an earlier export: " + problem.message()});
}

class PngWriter final : public ClipWriter {
 public:
  using ClipWriter::ClipWriter;

  Result<> add(int number, Image& frame) override {
    const std::string file = clip.output.format == Format::Frames ? clip.output.framePath(number) : clip.output.path();
    return encodePng(frame).and_then([&](const Bytes& content) { return clip.save(file, content); });
  }

  Result<> checkPlace() override {
    if (clip.output.format != Format::Frames) return ClipWriter::checkPlace();
    Result<> allowed;
    for (int frame = 0; allowed && frame < clip.frames; ++frame)
      allowed = clip.mayReplace(clip.output.framePath(frame));
    return allowed;
  }

  /// The frames of a longer export would be taken for the end of this one.
  Result<> finish() override {
    if (clip.output.format != Format::Frames) return {};
    for (const std::string& name : diskFiles().list(clip.output.folder)) {
      const std::string file = path::join(clip.output.folder, name);
      if (clip.output.frameOf(name).value_or(0) < clip.frames) continue;
      if (Result<> removed = removeStale(clip, file); !removed) return removed;
    }
    if (const std::string next = clip.output.framePath(clip.frames); isTaken(next)) {
      clip.warn({.code = ErrorCode::WriteFailed,
                 .file = next,
                 .cause = "this is named as the next frame, but no export is known to have made it, so it stays",
                 .remedy = "delete it if it is left over"});
    }
    return {};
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
      std::optional<IVec2> corner;
      while (!(corner = packer_.place(box.size() + 2))) {
        if (Result<> opened = openPage(); !opened) return opened;
      }
      place(frame, box, *corner);
      previous_ = std::move(frame);
    }
    regions_ += fmt::format("{}\nindex:{}\n{}", safeName(clip.name), number, placement_);
    return {};
  }

  Result<> checkPlace() override {
    const auto isEarlierAtlas = [this] {
      const Result<Bytes> content = diskFiles().read(clip.output.path());
      return content && asText(*content).starts_with(pageName(0)) && clip.isEarlierExport(pagePath(0));
    };
    return clip.mayReplace(clip.output.path(), isEarlierAtlas).and_then([&] { return clip.mayReplace(pagePath(0)); });
  }

  Result<> finish() override {
    Result<> outcome = closePage();
    for (std::size_t i = 0; outcome && i < pages_.size(); ++i) outcome = clip.mayReplace(pagePath(i));
    for (std::size_t i = 0; outcome && i < pages_.size(); ++i) outcome = clip.save(pagePath(i), pages_[i]);
    if (outcome) outcome = writeFile(clip.output.path(), asBytes(atlas_));
    for (std::size_t i = pages_.size(); outcome && isTaken(pagePath(i)); ++i) outcome = removeStale(clip, pagePath(i));
    return outcome;
  }

 private:
  [[nodiscard]] std::string pageName(std::size_t index) const {
    return safeName(clip.output.stem) + (index == 0 ? "" : '~' + std::to_string(index + 1)) + ".png";
  }
  [[nodiscard]] std::string pagePath(std::size_t index) const {
    return path::join(clip.output.folder, pageName(index));
  }

  Result<> openPage() {
    if (Result<> closed = page_.empty() ? Result<>() : closePage(); !closed) return closed;
    const IVec2 cell = clip.size + 2;
    const int columns = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(clip.frames) * cell.y / cell.x)));
    const int width = std::max(std::min(std::min(columns, kSheetSide) * cell.x, kSheetSide), cell.x);
    page_ = Image::filled({width, std::max(std::min(std::min(clip.frames, kSheetSide) * cell.y, kSheetSide), cell.y)});
    packer_ = ShelfPacker(page_.size());
    return {};
  }

  /// The rim of one pixel keeps filtering from reaching a neighbour.
  void place(const Image& frame, const PixelBox& box, IVec2 corner) {
    const IVec2 room = box.size() + 2;
    for (int y = 0; y < room.y; ++y) {
      for (int x = 0; x < room.x; ++x) {
        const IVec2 from = glm::clamp(box.low + IVec2(x, y) - 1, IVec2(0), frame.size() - 1);
        page_.at(corner.x + x, corner.y + y) = frame.at(from.x, from.y);
      }
    }
    placement_ = fmt::format("bounds:{},{},{},{}\noffsets:{},{},{},{}\n", corner.x + 1, corner.y + 1, box.size().x,
                             box.size().y, box.low.x, frame.height - box.high.y, frame.width, frame.height);
  }

  Result<> closePage() {
    const IVec2 used = packer_.used();
    Image cropped = Image::filled(used);
    for (int y = 0; y < used.y; ++y) std::copy_n(&page_.at(0, y), used.x, &cropped.at(0, y));
    Result<Bytes> content = encodePng(cropped);
    if (!content) return clip.writeFailure(content.error().cause);
    const std::string name = pageName(pages_.size());
    atlas_ += fmt::format("{}{}\nsize:{},{}\nfilter:Linear,Linear\npma:false\n{}", pages_.empty() ? "" : "\n", name,
                          used.x, used.y, std::exchange(regions_, {}));
    pages_.push_back(std::move(*content));
    return {};
  }

  Image page_;
  Image previous_;
  ShelfPacker packer_;
  std::string placement_;  ///< The atlas's lines for the last frame.
  std::string regions_;    ///< Those for the open page.
  std::string atlas_;
  std::vector<Bytes> pages_;
};

}  // namespace

std::unique_ptr<ClipWriter> makePngWriter(Clip clip) { return std::make_unique<PngWriter>(std::move(clip)); }
std::unique_ptr<ClipWriter> makeSheetWriter(Clip clip) { return std::make_unique<SheetWriter>(std::move(clip)); }

}  // namespace butai::tool
