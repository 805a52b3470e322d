#pragma once

#include <stdexcept>
#include <string>

#include "butai/image/image.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace butai::test {

/// The last of so many frames of a built program, such as "example-hello". Throws if it fails or warns.
inline Image lastFrameOf(std::string_view program, int frames) {
  const TempFolder folder;
  const std::string picture = folder.path("last.png");
  const Finished run =
      runProgram({programPath(program)}, {"BUTAI_FRAMES=" + std::to_string(frames), "BUTAI_SCREENSHOT=" + picture});
  if (run.status != 0 || run.err.find("butai:") != std::string::npos) {
    throw std::runtime_error(std::string(program) + " gave status " + std::to_string(run.status) + ": " + run.err);
  }
  return Image::load(picture).value();
}

}  // namespace butai::test
