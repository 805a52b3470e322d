#include "inspect/inspect.hpp"

#include <memory>

#include "common/commands.hpp"

namespace butai::tool {

InspectKind inspectEffectKind();
InspectKind inspectFontKind();
InspectKind inspectMapKind();
InspectKind inspectModelKind();
InspectKind inspectRigKind();
InspectKind inspectSheetKind();
InspectKind inspectSoundKind();
InspectKind inspectWorldKind();

namespace {

Result<> inspect(const InspectOptions& options) {
  // The first to recognise a file takes it, so kinds with a weak signature come last.
  const std::vector<InspectKind> kinds = {
      inspectEffectKind(), inspectFontKind(),  inspectMapKind(),   inspectWorldKind(),
      inspectRigKind(),    inspectSoundKind(), inspectModelKind(), inspectSheetKind(),
  };
  return kindOf(options.file, kinds)
      .and_then([&](const InspectKind& kind) { return kind.describe(options); })
      .and_then(printResult);
}

}  // namespace

void writeWarnings(json::Writer& out, std::span<const Error> warnings) {
  out.key("warnings").beginArray();
  for (const Error& warning : warnings) out.value(warning.message());
  out.endArray();
}

std::string warningLines(std::span<const Error> warnings) {
  std::string text;
  for (const Error& warning : warnings) text += "warning: " + warning.message() + '\n';
  return text;
}

Command inspectCommand() {
  const auto options = std::make_shared<InspectOptions>();
  return {"inspect",
          "Say what a file holds",
          {{"FILE", "The file", &options->file, true},
           {"--atlas", "A rig's atlas, if it is not the one beside it", &options->atlas},
           {"--clips", "A further file that a model takes clips from; may be given several times", &options->clips},
           {"--animation", "Measure a model in this animation", &options->animation},
           {"--time", "The moment of that animation, in seconds", &options->time},
           {"--json", "Print one line of JSON", &options->json}},
          [options] { return inspect(*options); }};
}

}  // namespace butai::tool
