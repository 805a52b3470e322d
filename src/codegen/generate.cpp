#include "butai/codegen/generate.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "butai/core/path.hpp"
#include "codegen/snippets.hpp"
#include "core/failure.hpp"
#include "core/text.hpp"

namespace butai::codegen {
namespace {

struct BuiltInFile {
  std::string_view name;
  std::string_view content;
};

constexpr auto kBuiltInFiles = std::to_array<BuiltInFile>({
#include "built_in_files.inc"
});

bool isBuiltInSet(std::string_view name) { return name == "butai" || name == "plain"; }

bool isUtf16(std::string_view content) { return content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF"); }

std::string defaultRoot(std::string_view layout) {
  std::string own = path::folder(path::absolute(layout));
  for (std::string folder = own; !path::fileName(folder).empty(); folder = path::folder(folder)) {
    if (lowerAscii(path::fileName(folder)) == "assets") return folder;
  }
  return own;
}

class Generator {
 public:
  explicit Generator(const Options& options)
      : options_(options), files_(options.files != nullptr ? *options.files : diskFiles()) {}

  Generated run() && {
    if (!options_.className.empty() && !isClassName(options_.className)) {
      throw Failure({.code = ErrorCode::InvalidArgument,
                     .file = options_.output,
                     .cause = fmt::format("\"{}\" cannot be the name of a C++ class", options_.className)});
    }
    const tiled::Layout layout = valueOrThrow(tiled::Layout::load(options_.layout, {options_.prototypes}, {&files_}));
    className_ = options_.className.empty() ? classNameFrom(path::stem(options_.layout)) : options_.className;
    const std::string before = readOutput();
    isNew_ = options_.disposable || trimmed(before).empty();
    source_ = isNew_ ? options_.templateName : options_.output;
    const std::string text = isNew_ ? readTemplate() : before;
    const MarkedText marked(text, source_);
    if (!isNew_) followOutput(marked);

    const std::vector<Line> sets = marked.directives("Snippets");
    if (sets.empty()) addBuiltInSnippets("butai");
    for (const Line& line : sets) addSnippets(line);
    const std::string root = options_.root.value_or(defaultRoot(options_.layout));
    snippets_.describe(layout.relativeTo(root), {.className = className_,
                                                 .asset = path::relative(root, options_.layout),
                                                 .path = seenFromOutput(options_.layout),
                                                 .prototypes = options_.prototypes});
    result_.text = marked.filled([&](const Line& start) { return snippets_.region(start, source_); },
                                 [&](const Line& directive) { return argumentInOutput(directive); });
    result_.changed = result_.text != before;
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string readOutput() const {
    // Where letter case counts, Menu.hpp is not the menu.hpp that is about to be written.
    if (diskFiles().spelling(options_.output) != options_.output) return {};
    Result<Bytes> content = files_.read(options_.output);
    if (!content && content.error().code == ErrorCode::NotFound) return {};
    std::string text(asText(valueOrThrow(std::move(content))));
    if (isUtf16(text)) {
      throw Failure({ErrorCode::Unsupported, options_.output, {}, "the file is UTF-16", "save it as UTF-8"});
    }
    return text;
  }

  [[nodiscard]] std::string readTemplate() const {
    std::string text(isBuiltInSet(source_) ? *builtInFile(source_ + ".template")
                                           : asText(valueOrThrow(files_.read(source_))));
    const bool hasMark = isUtf16(text) || text.starts_with("\xEF\xBB\xBF");
    text = (hasMark ? "\xEF\xBB\xBF" : "") + decodedText(text, source_);
    constexpr std::string_view kPlaceholder = "CLASSNAME";
    for (std::size_t at = text.find(kPlaceholder); at != std::string::npos; at = text.find(kPlaceholder, at)) {
      text.replace(at, kPlaceholder.size(), className_);
      at += className_.size();
    }
    return text;
  }

  /// What an existing output says of itself wins over the options.
  void followOutput(const MarkedText& marked) {
    const auto warn = [&](std::string cause) {
      result_.warnings.push_back({ErrorCode::InvalidArgument,
                                  options_.output,
                                  {},
                                  std::move(cause),
                                  "an existing output is its own template: edit it, or delete it to start anew"});
    };
    for (const Line& line : marked.directives("Class")) {
      if (!isClassName(line.argument)) line.fail(source_, "//@Class is not followed by the name of a class");
      className_ = line.argument;
    }
    if (!options_.className.empty() && options_.className != className_) warn("the class stays " + className_);
    const std::vector<Line> sets = marked.directives("Snippets");
    if (options_.templateName == "plain" && std::ranges::find(sets, "plain", &Line::argument) == sets.end()) {
      warn("the file does not use the plain template");
    }
  }

  void addBuiltInSnippets(std::string_view set) {
    const std::string name = fmt::format("{}.snippets", set);
    snippets_.add(*builtInFile(name), name);
  }

  [[nodiscard]] std::string snippetFile(const Line& line) const {
    return path::join(path::folder(source_), line.argument);
  }

  void addSnippets(const Line& line) {
    if (isBuiltInSet(line.argument)) {
      addBuiltInSnippets(line.argument);
      return;
    }
    const Result<Bytes> content = files_.read(snippetFile(line));
    if (!content) line.fail(source_, content.error().message(), "name butai, plain or a file of snippets");
    snippets_.add(decodedText(asText(*content), snippetFile(line)), snippetFile(line));
  }

  [[nodiscard]] std::string seenFromOutput(std::string_view file) const {
    return options_.disposable ? path::absolute(file) : path::relative(path::folder(options_.output), file);
  }

  /// A template's path to its snippets must lead there from the output too.
  [[nodiscard]] std::string argumentInOutput(const Line& directive) const {
    if (!isNew_ || directive.word != "Snippets" || isBuiltInSet(directive.argument)) {
      return std::string(directive.argument);
    }
    const std::string file = seenFromOutput(snippetFile(directive));
    return isBuiltInSet(file) ? "./" + file : file;
  }

  const Options& options_;
  const FileSource& files_;
  std::string className_;
  bool isNew_ = true;
  std::string source_;  // The template or the output, whichever gives the text.
  Snippets snippets_;
  Generated result_;
};

}  // namespace

Result<Generated> generate(const Options& options) {
  return guarded(options.layout, [&] { return Generator(options).run(); });
}

Result<std::string_view> builtInFile(std::string_view name) {
  std::vector<std::string_view> names;
  for (const BuiltInFile& file : kBuiltInFiles) {
    if (file.name == name) return file.content;
    names.push_back(file.name);
  }
  return failure(unknownName("built-in file", name, names));
}

}  // namespace butai::codegen
