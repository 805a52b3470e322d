#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>
#include <thread>

#include "butai/assets/internal/file_watcher.hpp"
#include "butai/codegen/generate.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "common/commands.hpp"
#include "common/folders.hpp"

namespace butai::tool {
namespace {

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
  explicit NotedFiles(std::string output) : output_(std::move(output)) {}

  [[nodiscard]] Result<Bytes> read(std::string_view file) const override {
    reads_.emplace_back(file);
    // A header whose name differs in letter case is another file.
    if (file == output_ && !isTaken(file)) {
      seen_.try_emplace(output_, SeenFile::at(output_));
      return failure({.code = ErrorCode::NotFound, .file = output_, .cause = "no such file"});
    }
    const std::string spelt = diskFiles().spelling(file);
    const auto [entry, isNew] = seen_.try_emplace(spelt, SeenFile::at(spelt));
    Result<Bytes> content = diskFiles().read(file);
    if (content && isNew) entry->second.noteContent(*content);
    return content;
  }
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
    return diskFiles().list(folder);
  }

  /// How often a file was asked for, under any name.
  [[nodiscard]] std::ptrdiff_t timesRead(std::string_view file) const {
    return std::ranges::count_if(reads_, [file](const std::string& each) { return leadsTo(each, file); });
  }

  [[nodiscard]] bool hasChanged(const std::string& file) const {
    const auto seen = seen_.find(file);
    return FileStatus::of(file) != (seen != seen_.end() ? seen->second.status : FileStatus());
  }
  [[nodiscard]] std::vector<SeenFile> seen() const {
    std::vector<SeenFile> files;
    files.reserve(seen_.size());
    for (const auto& [name, file] : seen_) files.push_back(file);
    return files;
  }

  /// A rule in Make's syntax, which CMake reads: `target` depends on each file but `output`.
  [[nodiscard]] std::string makeRule(std::string_view target, std::string_view output) const {
    std::string rule = makeWord(target) + ':';
    for (const auto& [file, noted] : seen_) {
      const bool canBeNamed = file.find_first_of("\r\n") == std::string::npos;
      if (noted.status.exists && file != output && canBeNamed) rule += " \\\n  " + makeWord(file);
    }
    return rule + '\n';
  }

 private:
  static std::string makeWord(std::string_view file) {
    std::string word;
    for (const char c : path::absolute(file)) {
      if (c == ' ' || c == '\t' || c == '#') word += '\\';
      if (c == '$') word += '$';
      word += c;
    }
    return word;
  }

  std::string output_;
  mutable std::map<std::string, SeenFile> seen_;
  mutable std::vector<std::string> reads_;
};

void tell(const std::string& message) { std::fprintf(stderr, "butai: %s\n", message.c_str()); }

/// A rule may take the place only of another.
Result<> checkDepfile(const GenArguments& arguments, const NotedFiles& files) {
  if (arguments.depfile.empty()) return {};
  if (leadsTo(arguments.options.output, arguments.depfile)) return usageError("--depfile and -o name the same file");
  if (files.timesRead(arguments.depfile) > 0) return usageError("--depfile would replace an input");
  const Result<Bytes> before = diskFiles().read(arguments.depfile);
  const std::string_view text = before ? trimmed(asText(*before)) : "";
  if (text.empty() || trimmed(text.substr(0, text.find('\n'))).ends_with(": \\")) return {};
  return usageError("--depfile would replace " + arguments.depfile + ", which is not a list of dependencies");
}

/// Copies a file to the first free name of NAME.bak, NAME.2.bak and so on, and gives that.
Result<std::string> keepCopy(const std::string& file) {
  const Result<Bytes> content = diskFiles().read(file);
  if (!content) return failure(content.error());
  std::string copy = file + ".bak";
  for (int number = 2; isTaken(copy); ++number) copy = file + '.' + std::to_string(number) + ".bak";
  return writeFile(copy, *content).map([&] { return copy; });
}

Result<> writeHeader(const codegen::Options& options, const codegen::Generated& generated, const NotedFiles& files) {
  if (files.hasChanged(options.output)) {
    return failure({.code = ErrorCode::WriteFailed,
                    .file = options.output,
                    .cause = "the file was saved while its code was being generated, so it was left as it is",
                    .remedy = "run this command again"});
  }
  if (generated.needsCopy) {
    const Result<std::string> copy = keepCopy(options.output);
    if (!copy) return failure(copy.error());
    tell("warning: " + options.output + ": lines that may be hand-written are replaced, so the old file is kept as " +
         *copy +
         (options.disposable ? " (this header is a build product: put your code in a class derived from it)"
                             : " (move any code of yours from its regions to below a //@End, then delete it)"));
  }
  return writeFile(options.output, asBytes(generated.text));
}

Result<> generateOnce(const GenArguments& arguments, const NotedFiles& files) {
  codegen::Options options = arguments.options;
  options.files = &files;
  if (!arguments.root.empty()) options.root = arguments.root;
  for (const std::string& pattern : arguments.prototypes) {
    options.prototypes = options.prototypes ? *options.prototypes + '|' + pattern : pattern;
  }
  const Result<codegen::Generated> generated = codegen::generate(options);
  // The output is read once as itself.
  if (files.timesRead(options.output) > 1) return usageError("the output would replace an input");
  if (!generated) {
    const Error& error = generated.error();
    return error.code == ErrorCode::InvalidArgument && error.file == options.output ? usageError(error.cause)
                                                                                    : failure(error);
  }
  if (Result<> allowed = checkDepfile(arguments, files); !allowed) return allowed;
  for (const Error& warning : generated->warnings) tell("warning: " + warning.message());

  if (generated->outdated && arguments.check) {
    return failure({.file = options.output,
                    .cause = "the file is not up to date with " + options.layout,
                    .remedy = "run this command without --check"});
  }
  if (generated->changed && !arguments.check) {
    if (Result<> written = writeHeader(options, *generated, files); !written) return written;
    if (arguments.watch) tell("wrote " + options.output);
  }
  if (arguments.depfile.empty()) return {};
  return writeFile(arguments.depfile, asBytes(files.makeRule(arguments.depfile, options.output)));
}

[[noreturn]] void watchForEver(const GenArguments& arguments) {
  tell("watching " + arguments.options.layout + "; Ctrl+C stops");
  for (FileWatcher watcher;;) {
    const NotedFiles files(arguments.options.output);
    if (const Result<> done = generateOnce(arguments, files); !done) tell(done.error().message());
    for (const auto watch = watcher.watch(files.seen(), true); !watch->changed;
         watcher.update(FileWatcher::kInterval)) {
      std::this_thread::sleep_for(FileWatcher::kInterval);
    }
  }
}

/// With -o, since `>` in Windows PowerShell writes UTF-16.
Result<> printBuiltInFile(const GenArguments& arguments) {
  const Result<std::string_view> content = codegen::builtInFile(arguments.print);
  if (!content) return usageError(content.error().message());
  const std::string& output = arguments.options.output;
  if (output.empty()) return printResult(*content);
  if (!isTaken(output)) return writeFile(output, asBytes(*content));
  if (const Result<Bytes> before = diskFiles().read(output); before && asText(*before) == *content) return {};
  return failure({.code = ErrorCode::WriteFailed,
                  .file = output,
                  .cause = "already exists, so it was left as it is",
                  .remedy = "name another file, or delete this one"});
}

Result<> runGen(const GenArguments& arguments) {
  const codegen::Options& options = arguments.options;
  if (!arguments.print.empty()) return printBuiltInFile(arguments);
  if (options.layout.empty() || options.output.empty()) return usageError("gen needs a LAYOUT and -o FILE");
  if (arguments.check && arguments.watch) return usageError("--check and --watch do not go together");
  const bool isTemplateFile = options.templateName != "butai" && options.templateName != "plain";
  if (leadsTo(options.layout, options.output) || (isTemplateFile && leadsTo(options.templateName, options.output))) {
    return usageError("the output would replace an input");
  }
  if (arguments.watch) watchForEver(arguments);
  return generateOnce(arguments, NotedFiles(options.output));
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
              {"--disposable", "The header is a build product: replace it whole, and keep a copy if it was edited",
               &options.disposable},
              {"--depfile", "Write the files that were read to this file, as a rule for Make", &arguments->depfile},
              {"--print",
               "Print a built-in file instead, or with -o save it: butai.template, butai.snippets, plain.template, "
               "plain.snippets or "
               "butai.tiled-project",
               &arguments->print},
          },
          [arguments] { return runGen(*arguments); }};
}

}  // namespace butai::tool
