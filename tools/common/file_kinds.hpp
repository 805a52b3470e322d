#pragma once

#include <string>
#include <vector>

#include "butai/core/files.hpp"

namespace butai::tool {

/// A kind's `recognizes`, for a format that is told without the file's name.
template <bool (*Recognizes)(ByteView)>
bool byContent(ByteView content, std::string_view /*path*/) {
  return Recognizes(content);
}

/// Reads a file and finds the first of `kinds` that recognises it, or else an error that names them all.
template <class Kind>
[[nodiscard]] Result<Kind> kindOf(const std::string& file, const std::vector<Kind>& kinds) {
  const Result<Bytes> content = diskFiles().read(file);
  if (!content) return failure(content.error());
  std::string names;
  for (const Kind& kind : kinds) {
    if (kind.recognizes(*content, file)) return kind;
    names.append(names.empty() ? "" : &kind == &kinds.back() ? " or " : ", ").append(kind.name);
  }
  return failure({.code = ErrorCode::Unsupported,
                  .file = file,
                  .cause = content->empty() ? "the file is empty" : "the file is not " + names});
}

}  // namespace butai::tool
