#include <algorithm>
#include <memory>
#include <thread>

#include <SDL3/SDL_platform.h>
#include <SDL3/SDL_process.h>
#include <fmt/format.h>

#include "butai/archive/internal/pack.hpp"
#include "butai/core/files.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "common/bundled.hpp"
#include "common/commands.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

struct ShipArguments {
  std::string project = ".";
  std::string system;
  std::string output;
};

/// Its messages go to the terminal. No shell is involved, so a path is never anything but a path.
Result<> runCMake(const std::string& project, std::vector<std::string> words) {
  words.insert(words.begin(), "cmake");
  std::vector<const char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](const std::string& word) { return word.c_str(); });
  const std::unique_ptr<SDL_Process, decltype(&SDL_DestroyProcess)> process(SDL_CreateProcess(arguments.data(), false),
                                                                            SDL_DestroyProcess);
  int status = 0;
  if (!process || !SDL_WaitProcess(process.get(), true, &status)) {
    return failure({.code = ErrorCode::NotFound,
                    .cause = fmt::format("cannot run cmake: {}", SDL_GetError()),
                    .remedy = "install CMake, and put it on PATH"});
  }
  if (status == 0) return {};
  return failure(
      {.file = project, .cause = "the build failed, so nothing was shipped", .remedy = "see the messages above"});
}

/// The options that lead CMake to a Butai for that system.
Result<std::vector<std::string>> optionsFor(const std::string& system) {
  const std::string own = lowerAscii(SDL_GetPlatform());
  if (system == own) return std::vector{"-DButai_ROOT=" + prefixFolder()};
  if (system != "web" && (system != "windows" || own != "linux")) {
    return usageError(fmt::format("--for takes {}{} or web here", own, own == "linux" ? ", windows" : ""));
  }
  const std::string prefix = prefixFolder() + "-" + system;
  const std::string toolchain = path::join(prefix, "share/butai/toolchain.cmake");
  if (!diskFiles().exists(toolchain)) {
    return failure({.code = ErrorCode::NotFound,
                    .file = prefix,
                    .cause = fmt::format("Butai for {} is not there", system == "web" ? "the web" : "Windows"),
                    .remedy = fmt::format("in Butai's checkout run ./dev {0}, and for an installed Butai then: "
                                          "cmake --install build-{0} --prefix THIS-FOLDER",
                                          system)});
  }
  return std::vector{"-DButai_ROOT=" + prefix, "-DCMAKE_TOOLCHAIN_FILE=" + toolchain,
                     "-DBUTAI_EXECUTABLE=" + path::join(path::programFolder(), "butai")};
}

/// Hidden files too: one of them marks the game as shipped.
Result<> zipFolder(const std::string& folder, const std::string& name, const std::string& output) {
  archive::Contents contents;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path::toNative(folder))) {
    const std::string file = path::fromNative(entry.path());
    if (!entry.is_directory()) contents.emplace(path::join(name, path::relative(folder, file)), file);
  }
  return archive::pack(contents, output);
}

Result<> runShip(const ShipArguments& arguments) {
  const std::string project = path::absolute(arguments.project);
  if (!diskFiles().exists(path::join(project, "CMakeLists.txt"))) {
    return failure({.code = ErrorCode::NotFound,
                    .file = project,
                    .cause = "there is no CMakeLists.txt",
                    .remedy = "name the folder of a game, such as butai new makes"});
  }
  const std::string system = lowerAscii(arguments.system.empty() ? SDL_GetPlatform() : arguments.system);
  Result<std::vector<std::string>> options = optionsFor(system);
  if (!options) return failure(options.error());
  const std::string name(path::fileName(project));
  const std::string build = path::join(project, "build/ship-" + system);
  const std::string players = path::join(build, "players");
  const std::string output =
      arguments.output.empty() ? fmt::format("{}/build/{}-{}.zip", project, name, system) : arguments.output;
  const std::string jobs = std::to_string(std::max(std::thread::hardware_concurrency(), 1U));
  options->insert(options->end(), {"-S", project, "-B", build, "-DCMAKE_BUILD_TYPE=Release", "--no-warn-unused-cli"});

  return runCMake(project, *options)
      .and_then([&] { return runCMake(project, {"--build", build, "--config", "Release", "--parallel", jobs}); })
      .and_then([&] {
        std::filesystem::remove_all(path::toNative(players));  // Or it would keep what the game no longer has.
        return runCMake(project, {"--install", build, "--config", "Release", "--prefix", players});
      })
      .and_then([&]() -> Result<> {
        // Hosts of web games look for index.html at the top.
        if (isFolder(players)) return zipFolder(players, system == "web" ? "" : name, output);
        return failure({.file = path::join(project, "CMakeLists.txt"),
                        .cause = "the project installs nothing",
                        .remedy = "call butai_install_game"});
      })
      .and_then([&] { return printResult(fmt::format("Shipped {}\n", output)); });
}

}  // namespace

Command shipCommand() {
  const auto arguments = std::make_shared<ShipArguments>();
  return {
      "ship",
      "Build a game, and make a zip for its players",
      {{"DIR", "The game's folder; by default this one", &arguments->project},
       {"--for", "The players' system: linux, windows or web; by default this one", &arguments->system},
       {"-o,--output", "The zip to write; by default build/NAME-SYSTEM.zip in the game's folder", &arguments->output}},
      [arguments] { return runShip(*arguments); }};
}

}  // namespace butai::tool
