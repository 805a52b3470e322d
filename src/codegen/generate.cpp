#include "butai/codegen/generate.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "codegen/fingerprint.hpp"
#include "codegen/seals.hpp"
#include "codegen/snippets.hpp"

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

bool isAscii(std::string_view text) {
  return std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
}

/// Another encoding does no harm in a file until UTF-8 is to stand beside it.
void requireUtf8(std::string_view text, std::string_view file) {
  if (const int number = firstNonUtf8Line(text); number != 0) {
    Line{.number = number}.fail(file, "the text is not UTF-8, as the generated code is", "save the file as UTF-8");
  }
}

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
    const tiled::Map map = valueOrThrow(tiled::Map::load(options_.layout, {&files_}));
    const tiled::Layout layout = valueOrThrow(tiled::Layout::fromMap(map, {options_.prototypes}));
    result_.warnings = map.warnings;
    className_ = options_.className.empty() ? classNameFrom(path::stem(options_.layout)) : options_.className;
    const std::string before = readOutput();
    isNew_ = options_.disposable || trimmed(before).empty();
    source_ = isNew_ ? options_.templateName : options_.output;
    sourceText_ = isNew_ ? readTemplate() : before;
    const std::string text = isNew_ ? withClassName(sourceText_) : before;
    const MarkedText marked(text, source_);
    if (!isNew_) followOutput(marked);

    prepare(snippets_, marked, layout, false);
    if (!isNew_ && !hasSeals_) prepare(firstRelease_.emplace(), marked, layout, true);
    result_.outdated = isNew_;
    result_.text = marked.filled([&](const Region& region) { return contentOf(region); },
                                 [&](const Line& directive) { return argumentInOutput(directive); });
    if (options_.disposable) replaceProduct(before);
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
    if (!text.ends_with(uncheckedText(text))) {  // Its bytes are kept, so decoding may drop a mark and no more.
      throw Failure({ErrorCode::Unsupported, options_.output, {}, "the file is UTF-16", "save it as UTF-8"});
    }
    return text;
  }

  [[nodiscard]] std::string readTemplate() const {
    if (isBuiltInSet(source_)) return std::string(*builtInFile(source_ + ".template"));
    const Bytes stored = valueOrThrow(files_.read(source_));
    const std::string text = uncheckedText(asText(stored));
    return text == asText(stored) ? text : std::string(kByteOrderMark) + text;
  }

  /// For what is added to the text of the template or the output.
  [[nodiscard]] std::string admitted(std::string added) const {
    if (isAscii(added)) return added;
    if (firstNonUtf8Line(added) != 0) {
      for (const auto& [file, text] : snippetTexts_) requireUtf8(text, file);
    }
    requireUtf8(sourceText_, source_);
    return added;
  }

  [[nodiscard]] std::string withClassName(std::string text) const {
    constexpr std::string_view kPlaceholder = "CLASSNAME";
    for (std::size_t at = text.find(kPlaceholder); at != std::string::npos; at = text.find(kPlaceholder, at)) {
      text.replace(at, kPlaceholder.size(), admitted(className_));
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
    hasSeals_ = std::ranges::any_of(marked.regions(),
                                    [](const Region& region) { return !unsealed(region.content).seal.empty(); });
    if (!options_.className.empty() && options_.className != className_) warn("the class stays " + className_);
    const std::vector<Line> sets = marked.directives("Snippets");
    if (options_.templateName == "plain" && std::ranges::find(sets, "plain", &Line::argument) == sets.end()) {
      warn("the file does not use the plain template");
    }
  }

  void prepare(Snippets& snippets, const MarkedText& marked, const tiled::Layout& layout, bool asFirstRelease) {
    const auto addBuiltIn = [&](std::string_view set) {
      const auto add = [&](const std::string& name) { snippets.add(*builtInFile(name), name); };
      add(fmt::format("{}.snippets", set));
      if (asFirstRelease && set == "butai") add("butai-0.1.snippets");
    };
    const std::vector<Line> sets = marked.directives("Snippets");
    if (sets.empty()) addBuiltIn("butai");
    for (const Line& line : sets)
      isBuiltInSet(line.argument) ? addBuiltIn(line.argument) : addOwnSnippets(snippets, line);
    const std::string root = options_.root.value_or(defaultRoot(options_.layout));
    snippets.describe(layout.relativeTo(root), {.className = className_,
                                                .asset = path::relative(root, options_.layout),
                                                .path = seenFromOutput(options_.layout),
                                                .prototypes = options_.prototypes,
                                                .hasTileTables = snippets.takesTileTables(marked.regions())});
  }

  [[nodiscard]] std::string snippetFile(const Line& line) const {
    return path::join(path::folder(source_), line.argument);
  }

  void addOwnSnippets(Snippets& snippets, const Line& line) {
    const Result<Bytes> content = files_.read(snippetFile(line));
    if (!content) line.fail(source_, content.error().message(), "name butai, plain or a file of snippets");
    const std::string text = uncheckedText(asText(*content));
    snippets.add(text, snippetFile(line));
    snippetTexts_.emplace_back(snippetFile(line), text);
  }

  [[nodiscard]] std::string seenFromOutput(std::string_view file) const {
    return options_.disposable ? path::absolute(file) : path::relative(path::folder(options_.output), file);
  }

  /// A template's path to its snippets must lead there from the output too.
  [[nodiscard]] std::string argumentInOutput(const Line& directive) const {
    if (!isNew_ || directive.word != "Snippets" || isBuiltInSet(directive.argument)) {
      return std::string(directive.argument);
    }
    std::string file = seenFromOutput(snippetFile(directive));
    if (file == directive.argument) return file;
    return isBuiltInSet(file) ? "./" + file : admitted(file);
  }

  /// What a region is to hold. Throws rather than replace what was written by hand.
  std::string contentOf(const Region& region) {
    const std::string fresh = admitted(region.laidOut(snippets_.region(region.start, source_), source_));
    if (isNew_) return sealedRegion(fresh, region.start);
    const FoundCode found = unsealed(region.content);
    if (withoutFormatting(found.code) == withoutFormatting(fresh)) {
      // As its formatter left it.
      if (fresh.empty() || found.isIntact()) return std::string(region.content);
      return sealedRegion(found.seal.empty() ? std::string(region.content) : fresh, region.start);
    }
    if (firstRelease_ &&
        withoutFormatting(found.code) == withoutFormatting(firstRelease_->region(region.start, source_))) {
      return sealedRegion(fresh, region.start);
    }
    result_.outdated = true;
    if (found.isIntact() || trimmed(found.code).empty()) return sealedRegion(fresh, region.start);
    if (hasSeals_ || !snippets_.fills(region.start)) {
      throw Failure(
          {ErrorCode::Malformed, source_,
           fmt::format("line {}", region.start.number + firstDifference(found.code, fresh)),
           fmt::format("the generated region //@{} was edited by hand, so the file was left as it is",
                       region.start.word),
           fmt::format("move your code outside the region: above line {} or below the //@End of line {}. To drop the "
                       "edit, delete all lines between those two; to keep the region as it is, remove its @Start",
                       region.start.number, region.endLine)});
    }
    result_.needsCopy = true;
    return sealedRegion(fresh, region.start);
  }

  /// A build product is replaced whole, unless it is some other file.
  void replaceProduct(const std::string& before) {
    result_.text = sealedProduct(result_.text);
    result_.outdated = result_.text != before;
    if (!result_.outdated || trimmed(before).empty() || unsealed(before).isIntact()) return;
    const std::vector<Line> lines = linesOf(before);
    if (std::ranges::find(lines, "End", &Line::word) == lines.end()) {
      throw Failure({.code = ErrorCode::WriteFailed,
                     .file = options_.output,
                     .cause = "this is not a generated file, so it was left as it is",
                     .remedy = "name another file, or delete this one"});
    }
    result_.needsCopy = true;
  }

  const Options& options_;
  const FileSource& files_;
  std::string className_;
  bool isNew_ = true;
  std::string source_;  // The template or the output, whichever gives the text.
  std::string sourceText_;
  bool hasSeals_ = false;  // In any region of the output. Headers of release 0.1 have none.
  std::vector<std::pair<std::string, std::string>> snippetTexts_;
  Snippets snippets_;
  std::optional<Snippets> firstRelease_;  // For an output that has no seals.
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
