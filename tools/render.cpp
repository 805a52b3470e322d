#include "render.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/path.hpp"

namespace butai::tool {
namespace {

Result<Image> renderPicture(const PreviewOptions& options) {
  const Result<PreviewKind> kind = previewKindOf(options.file);
  if (!kind) return failure(kind.error());
  App app(previewAppOptions(Output::Offscreen));
  if (const Result<> status = app.status(); !status) return failure(status.error());
  const OpenedPreview opened = kind->open(app.stage(), options);
  if (!opened) return failure(opened.error());
  Preview& preview = **opened;

  const IVec2 size = options.size.value_or(preview.naturalSize());
  if (const int largest = app.renderer().largestSide(); std::max(size.x, size.y) > largest) {
    return failure({.code = ErrorCode::LimitExceeded,
                    .file = options.file,
                    .cause = fmt::format("the picture would be {} x {}, past the limit of {} pixels a side", size.x,
                                         size.y, largest),
                    .remedy = "give a smaller --size"});
  }
  app.setWindowSize(size);
  app.setBackground(options.background.value_or(preview.background().value_or(Color{0, 0, 0, 0})));
  preview.fit();
  advance(app.stage(), options.time.value_or(preview.stillTime()));
  return app.screenshot();
}

}  // namespace

Result<> renderToFile(const PreviewOptions& options, const std::string& output) {
  return renderPicture(options).and_then([&](const Image& picture) { return savePng(output, picture); });
}

Command renderCommand() {
  struct Arguments {
    PreviewArguments preview;
    std::string output;
  };
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = arguments->preview.options();
  options.push_back({"-o,--output", "The PNG file to write", &arguments->output, true});
  return {"render", "Draw a file to a picture; needs no display", std::move(options), [arguments]() -> Result<> {
            const std::string& output = arguments->output;
            if (path::extension(output) != ".png") return usageError("the output's name must end in .png");
            return arguments->preview.checked().and_then([&](const PreviewOptions& given) -> Result<> {
              std::error_code missing;
              if (std::filesystem::equivalent(path::toNative(given.file), path::toNative(output), missing)) {
                return usageError("the output would replace the input");
              }
              return renderToFile(given, output);
            });
          }};
}

}  // namespace butai::tool
