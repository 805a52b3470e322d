#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/core/files.hpp"

/// C++ from Tiled layouts, as `butai gen` writes it.
namespace butai::codegen {

/// What to generate, and from what.
struct Options {
  std::string layout = {};
  std::string output = {};  ///< If this file exists it is its own template, and only its marked regions change.
  /// For a new output. Empty: from the layout's name, so that "title_screen.tmx" gives TitleScreen.
  std::string className = {};
  std::string templateName = "butai";  ///< For a new output: "butai", "plain", or a file.
  /// The folder that the game's asset names start from. None: the nearest one named "assets" that holds the layout,
  /// or else the layout's own.
  std::optional<std::string> root = {};
  std::optional<std::string> prototypes = {};  ///< As in `tiled::LayoutOptions`.
  /// For an output that nobody edits or commits: it is made anew from the template, and may hold an absolute path.
  bool disposable = false;
  const FileSource* files = nullptr;  ///< Everything is read through it. Null for the disk.
};

/// What the output should hold.
struct Generated {
  std::string text = {};
  bool changed = true;  ///< False if the output holds just this already.
  std::vector<Error> warnings = {};
  bool outdated = true;  ///< False if the output has this code already, and at most lacks the seals.
  /// Whether the text replaces lines that may be hand-written. If so, keep a copy of the output before writing.
  bool needsCopy = false;
};

/// Makes the output's text, and writes nothing. It fails if a region of the output was edited by hand.
[[nodiscard]] Result<Generated> generate(const Options& options);

/// A file that is built in: butai.template, butai.snippets, plain.template, plain.snippets or butai.tiled-project.
[[nodiscard]] Result<std::string_view> builtInFile(std::string_view name);

}  // namespace butai::codegen
