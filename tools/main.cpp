#include <clocale>
#include <cstdio>
#include <exception>

#include "common/commands.hpp"

int main(int argc, char** argv) try {
  using namespace butai::tool;
#ifdef _WIN32
  std::setlocale(LC_CTYPE, ".UTF8");  // So that a console shows Japanese names, whatever its code page.
#endif
  const std::vector<Command> commands = {
      viewCommand(),  renderCommand(), genCommand(),  inspectCommand(), checkCommand(),
      traceCommand(), newCommand(),    packCommand(), iconCommand(),    shipCommand(),
  };
  return runCommandLine(argc, argv, commands, showDemo);
} catch (const std::exception& error) {
  std::fprintf(stderr, "butai: %s\n", error.what());
  return 1;
}
