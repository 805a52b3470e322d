#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "butai/core/error.hpp"

namespace butai::tool {

/// One argument of a command, and the variable that receives it.
struct Option {
  /// "FILE" for a positional argument; "--skin" or "-o,--output" for a named one.
  std::string name;
  std::string help;
  /// A bool is a flag, and a vector may be given several times.
  std::variant<bool*, std::string*, std::vector<std::string>*, std::optional<int>*, std::optional<double>*> value;
  bool required = false;
};

/// A subcommand of `butai`. `run` keeps alive the variables that the options point to.
struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::function<Result<>()> run;
};

/// The error for a wrong use of the command line, which ends the program with status 2 rather than 1.
[[nodiscard]] tl::unexpected<Error> usageError(std::string cause);

/// Prints results to stdout, and fails if they cannot be written.
[[nodiscard]] Result<> printResult(std::string_view text);

/// Parses the arguments, runs the command that they name (`fallback` if none), and returns the exit status.
[[nodiscard]] int runCommandLine(int argc, char** argv, const std::vector<Command>& commands,
                                 const std::function<Result<>()>& fallback);

}  // namespace butai::tool
