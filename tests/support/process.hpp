#pragma once

#include <string>
#include <vector>

namespace butai::test {

struct Finished {
  int status = 0;  ///< The exit status; above 128 after a signal.
  std::string out;
  std::string err;
};

/// Runs a program to its end through the POSIX shell, each word quoted. Begin with "env" to set variables.
/// Throws if a sanitizer stopped it.
Finished runProgram(const std::vector<std::string>& words);

}  // namespace butai::test
