#include <fmt/format.h>

#include "butai/audio/sound.hpp"
#include "butai/json/internal/writer.hpp"
#include "inspect/inspect.hpp"

namespace butai::tool {
namespace {

Result<std::string> describeSound(const InspectOptions& options) {
  return Sound::load(options.file).map([&](const Sound& sound) {
    const LoopPoints loop = sound.loopPoints();
    const std::int64_t loopEnd = loop.end == 0 ? sound.frames() : loop.end;
    if (!options.json) {
      return fmt::format("{}: a sound of {:.2f} s, {}, {} Hz{}\n{} frames; it loops from {} to {}\n", options.file,
                         double{sound.duration()}, sound.channels() == 1 ? "mono" : "stereo", sound.sampleRate(),
                         sound.streamed() ? ", streamed" : "", sound.frames(), loop.start, loopEnd);
    }
    json::Writer out;
    out.beginObject().member("kind", "sound").member("channels", sound.channels());
    out.member("sampleRate", sound.sampleRate()).member("frames", sound.frames());
    out.member("loopStart", loop.start).member("loopEnd", loopEnd).member("streamed", sound.streamed());
    return out.endObject().text() + '\n';
  });
}

}  // namespace

InspectKind inspectSoundKind() { return {"a sound", byContent<Sound::recognizes>, describeSound}; }

}  // namespace butai::tool
