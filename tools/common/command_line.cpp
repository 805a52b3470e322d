#include "common/command_line.hpp"

#include <cstdio>

#include <CLI/CLI.hpp>

namespace butai::tool {
namespace {

constexpr int kFailedStatus = 1;
constexpr int kUsageStatus = 2;

void addOption(CLI::App& parser, const Option& option) {
  std::visit(
      [&]<class T>(T* variable) {
        if constexpr (std::is_same_v<T, bool>) {
          parser.add_flag(option.name, *variable, option.help);
        } else {
          CLI::Option* added = parser.add_option(option.name, *variable, option.help)->required(option.required);
          // Otherwise a repeatable option would swallow the file name that follows it.
          if (option.name.starts_with('-')) added->allow_extra_args(false);
        }
      },
      option.value);
}

int report(const Result<>& result) {
  if (result) return 0;
  std::fprintf(stderr, "butai: %s\n", result.error().message().c_str());
  const bool wrongUsage = result.error().code == ErrorCode::InvalidArgument && result.error().file.empty();
  return wrongUsage ? kUsageStatus : kFailedStatus;
}

}  // namespace

tl::unexpected<Error> usageError(std::string cause) {
  return failure({.code = ErrorCode::InvalidArgument, .cause = std::move(cause), .remedy = "see --help"});
}

Result<> printResult(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return {};
  return failure({.code = ErrorCode::WriteFailed, .file = "standard output", .cause = "cannot write"});
}

int runCommandLine(int argc, char** argv, const std::vector<Command>& commands,
                   const std::function<Result<>()>& fallback) {
  CLI::App parser("Views, renders and inspects the files of a Butai game. With no command, starts the demo.", "butai");
  parser.set_version_flag("--version", "butai " BUTAI_VERSION);
  parser.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App* subcommand = parser.add_subcommand(command.name, command.summary);
    for (const Option& option : command.options) addOption(*subcommand, option);
  }
  try {
    parser.parse(argc, parser.ensure_utf8(argv));
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? 0 : kUsageStatus;
  }
  for (const Command& command : commands) {
    if (parser.got_subcommand(command.name)) return report(command.run());
  }
  return report(fallback());
}

}  // namespace butai::tool
