#pragma once

#include <string>
#include <string_view>

#include "butai/core/files.hpp"
#include "command_line.hpp"

namespace butai::tool {

/// What `inspect` was asked. A kind of file ignores what does not apply to it.
struct InspectOptions {
  std::string file;
  std::string atlas;
  bool json = false;
};

/// A kind of file that can be described. inspect.cpp lists them, and each is defined in inspect_KIND.cpp.
struct InspectKind {
  std::string_view name;  ///< With its article, as in "a rig".
  /// Whether the content is meant to be of this kind, even if it is damaged.
  bool (*recognizes)(ByteView content, std::string_view path);
  /// Lines for people, or one line of JSON; ended by a line break.
  Result<std::string> (*describe)(const InspectOptions& options);
};

[[nodiscard]] Command inspectCommand();

}  // namespace butai::tool
