#include "gen.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <memory>
#include <thread>

#include "butai/codegen/generate.hpp"
#include "butai/core/path.hpp"

namespace butai::tool {
namespace {

constexpr auto kWatchInterval = std::chrono::milliseconds(100);

struct GenArguments {
  codegen::Options options;
  std::string root;
  std::vector<std::string> prototypes;
  std::string depfile;
  std::string print;
  bool check = false;
  bool watch = false;
};

/// The disk, with a note of each file that was asked for and of how it then was.
class NotedFiles final : public FileSource {
 public:
  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    const std::string spelt = diskFiles().spelling(file);
    seen_.try_emplace(spelt, stampOf(spelt));
    return diskFiles().read(file);
  }
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    return diskFiles().list(folder);
  }

  [[nodiscard]] bool anyChanged() const {
    return std::ranges::any_of(seen_, [](const auto& entry) { return stampOf(entry.first) != entry.second; });
  }

  /// A rule in Make's syntax, which CMake reads: `target` depends on each file but `output`.
  [[nodiscard]] std::string makeRule(std::string_view target, std::string_view output) const {
    std::string rule = makeWord(target) + ':';
    for (const auto& [file, stamp] : seen_) {
      const bool canBeNamed = file.find_first_of("\r\n") == std::string::npos;
      if (stamp && file != output && canBeNamed) rule += " \\\n  " + makeWord(file);
    }
    return rule + '\n';
  }

 private:
  using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  static Stamp stampOf(std::string_view file) {
    std::error_code missing;
    const auto modified = std::filesystem::last_write_time(path::toNative(file), missing);
    if (missing) return std::nullopt;
    return std::pair(modified, std::filesystem::file_size(path::toNative(file), missing));
  }

  static std::string makeWord(std::string_view file) {
    std::string word;
    for (const char c : path::absolute(file)) {
      if (c == ' ' || c == '\t' || c == '#') word += '\\';
      if (c == '$') word += '$';
      word += c;
    }
    return word;
  }

  mutable std::map<std::string, Stamp> seen_;
};

void tell(const std::string& message) { std::fprintf(stderr, "butai: %s\n", message.c_str()); }

Result<> generateOnce(const GenArguments& arguments, const NotedFiles& files) {
  codegen::Options options = arguments.options;
  options.files = &files;
  if (!arguments.root.empty()) options.root = arguments.root;
  for (const std::string& pattern : arguments.prototypes) {
    options.prototypes = options.prototypes ? *options.prototypes + '|' + pattern : pattern;
  }
  const Result<codegen::Generated> generated = codegen::generate(options);
  if (!generated) {
    const Error& error = generated.error();
    return error.code == ErrorCode::InvalidArgument && error.file == options.output ? usageError(error.cause)
                                                                                    : failure(error);
  }
  for (const Error& warning : generated->warnings) tell("warning: " + warning.message());

  if (generated->changed && arguments.check) {
    return failure({.file = options.output,
                    .cause = "the file is not up to date with " + options.layout,
                    .remedy = "run this command without --check"});
  }
  if (generated->changed) {
    if (Result<> written = writeFile(options.output, asBytes(generated->text)); !written) return written;
    if (arguments.watch) tell("wrote " + options.output);
  }
  if (arguments.depfile.empty()) return {};
  return writeFile(arguments.depfile, asBytes(files.makeRule(arguments.depfile, options.output)));
}

[[noreturn]] void watchForEver(const GenArguments& arguments) {
  tell("watching " + arguments.options.layout + "; Ctrl+C stops");
  for (;;) {
    const NotedFiles files;
    if (const Result<> done = generateOnce(arguments, files); !done) tell(done.error().message());
    do {
      std::this_thread::sleep_for(kWatchInterval);
    } while (!files.anyChanged());
    // An editor may still be writing.
    std::this_thread::sleep_for(kWatchInterval);
  }
}

bool isSameFile(std::string_view a, std::string_view b) {
  std::error_code missing;
  return std::filesystem::equivalent(path::toNative(a), path::toNative(b), missing);
}

Result<> runGen(const GenArguments& arguments) {
  const codegen::Options& options = arguments.options;
  if (!arguments.print.empty()) {
    const Result<std::string_view> content = codegen::builtInFile(arguments.print);
    return content ? printResult(*content) : usageError(content.error().message());
  }
  if (options.layout.empty() || options.output.empty()) return usageError("gen needs a LAYOUT and -o FILE");
  if (arguments.check && arguments.watch) return usageError("--check and --watch do not go together");
  if (isSameFile(options.output, options.layout) ||
      (options.disposable && isSameFile(options.output, options.templateName))) {
    return usageError("the output would replace an input");
  }
  if (arguments.watch) watchForEver(arguments);
  return generateOnce(arguments, NotedFiles());
}

}  // namespace

Command genCommand() {
  const auto arguments = std::make_shared<GenArguments>();
  codegen::Options& options = arguments->options;
  return {"gen",
          "Write a C++ class for a Tiled layout",
          {
              {"LAYOUT", "The layout: a map saved by Tiled", &options.layout},
              {"-o,--output", "The header to write. If it exists, only its marked regions change", &options.output},
              {"--class", "The name of a new header's class; by default from the layout's", &options.className},
              {"--template", "For a new header: butai (the default), plain, or a file", &options.templateName},
              {"--root", "The folder that asset names start from; by default the nearest named assets, or the layout's",
               &arguments->root},
              {"--prototypes", "Leave out objects whose names match this pattern, in which * is any text",
               &arguments->prototypes},
              {"--check", "Write nothing, and fail unless the header is up to date", &arguments->check},
              {"--watch", "Keep running, and generate again on each save", &arguments->watch},
              {"--disposable", "The header is a build product: replace it whole, edits and all", &options.disposable},
              {"--depfile", "Write the files that were read to this file, as a rule for Make", &arguments->depfile},
              {"--print",
               "Print a built-in file instead: butai.template, butai.snippets, plain.template, plain.snippets or "
               "butai.tiled-project",
               &arguments->print},
          },
          [arguments] { return runGen(*arguments); }};
}

}  // namespace butai::tool
