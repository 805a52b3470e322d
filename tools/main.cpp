#include <cstdio>
#include <exception>

#include "check/check.hpp"
#include "command_line.hpp"
#include "demo.hpp"
#include "gen.hpp"
#include "inspect.hpp"
#include "render.hpp"
#include "trace.hpp"
#include "view.hpp"

int main(int argc, char** argv) try {
  using namespace butai::tool;
  const std::vector<Command> commands = {
      viewCommand(), renderCommand(), genCommand(), inspectCommand(), checkCommand(), traceCommand(),
  };
  return runCommandLine(argc, argv, commands, showDemo);
} catch (const std::exception& error) {
  std::fprintf(stderr, "butai: %s\n", error.what());
  return 1;
}
