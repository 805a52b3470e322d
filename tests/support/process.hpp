#pragma once

#include <string>
#include <vector>

namespace butai::test {

#ifdef __linux__
inline constexpr bool kCanLackDisplay = true;
#else
inline constexpr bool kCanLackDisplay = false;
#endif

/// Whether there is a POSIX shell, and whether links and every character but '/' are free to use in file names.
#ifdef _WIN32
inline constexpr bool kIsPosix = false;
#else
inline constexpr bool kIsPosix = true;
#endif

struct Finished {
  int status = 0;  ///< The exit status; above 128 after a signal, and 127 if there is no such program.
  std::string out;
  std::string err;
};

/// Runs a program to its end, with no shell. Lines end in LF on every system. Each of `environment` is NAME=VALUE, or
/// a bare NAME to remove. Throws if a sanitizer stopped it.
Finished runProgram(const std::vector<std::string>& words, const std::vector<std::string>& environment = {});

/// The `environment` of a Linux machine with no display, whose temporary files go into a folder.
[[nodiscard]] std::vector<std::string> withNoDisplay(const std::string& temporaryFolder);

}  // namespace butai::test
