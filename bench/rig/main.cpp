// Runs the crowd workloads of a file through the public API, and prints one line of JSON for each.

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <exception>
#include <map>
#include <optional>
#include <stdexcept>

#include "instruments.hpp"
#include "measure.hpp"

namespace butai::bench {
namespace {

constexpr const char* kUsage =
    "usage: butai-bench WORKLOADS [NAME] [--runs N] [--instances N] [--threads N]\n"
    "NAME is a workload; \"load\" for the cost of loading each rig; \"snapshots\" for that of saving and restoring\n"
    "a puppet; \"portable\" for what portable rigs add to each workload; or \"variants\" for what colours, overrides "
    "and\n"
    "Spine 3.8 exports add to the first crowd. Without it, everything runs.\n";

struct Arguments {
  std::string file, name;
  std::uint32_t runs = 5, instances = 0, threads = 1;
};

std::optional<Arguments> parseArguments(std::span<char*> words) {
  Arguments arguments;
  const std::map<std::string_view, std::uint32_t*> numbers = {
      {"--runs", &arguments.runs}, {"--instances", &arguments.instances}, {"--threads", &arguments.threads}};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (const auto number = numbers.find(word); number != numbers.end() && i + 1 < words.size()) {
      const std::string_view digits = words[++i];
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), *number->second);
      if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    } else if (word.starts_with('-') || !arguments.name.empty()) {
      return std::nullopt;
    } else {
      (arguments.file.empty() ? arguments.file : arguments.name) = word;
    }
  }
  return arguments.file.empty() || arguments.threads == 0 ? std::nullopt : std::optional(arguments);
}

void runAll(const Arguments& arguments) {
  keepFreedMemory();
  const Workloads all = readWorkloads(arguments.file);
  bool ran = false;
  const auto print = [&](const std::string& line) {
    std::puts(line.c_str());
    std::fflush(stdout);
    ran = true;
  };
  for (const RigFiles& files : all.rigs) {
    if (arguments.name.empty() || arguments.name == "load") print(measureLoading(files));
    if (arguments.name.empty() || arguments.name == "snapshots") print(measureSnapshots(files));
  }
  for (Workload workload : all.workloads) {
    if (arguments.instances != 0) workload.instances = arguments.instances;
    if (arguments.name.empty() || arguments.name == workload.name)
      print(measureWorkload(workload, arguments.runs, arguments.threads));
    if (arguments.name.empty() || arguments.name == "portable") print(measurePortable(workload, arguments.runs));
  }
  const auto crowd = std::ranges::find_if(all.workloads, [](const Workload& some) { return some.instances > 1; });
  if (crowd != all.workloads.end() && (arguments.name.empty() || arguments.name == "variants")) {
    Workload workload = *crowd;
    if (arguments.instances != 0) workload.instances = arguments.instances;
    for (const std::string& line : measureVariants(workload, arguments.runs)) print(line);
  }
  if (!ran) throw std::runtime_error(arguments.file + ": no workload named \"" + arguments.name + '"');
}

}  // namespace
}  // namespace butai::bench

int main(int argc, char** argv) try {
  const auto arguments = butai::bench::parseArguments({argv + 1, argv + argc});
  if (!arguments) {
    std::fputs(butai::bench::kUsage, stderr);
    return 2;
  }
  butai::bench::runAll(*arguments);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "butai-bench: %s\n", error.what());
  return 1;
}
