#include <fmt/format.h>

#include "preview.hpp"

namespace butai::tool {

// Each kind is defined in preview_KIND.cpp.
PreviewKind effectKind();
PreviewKind imageKind();
PreviewKind modelKind();
PreviewKind mapKind();

Result<PreviewKind> previewKindOf(const std::string& file) {
  // The first to recognise a file takes it, so kinds with a weak signature come last.
  const std::vector<PreviewKind> kinds = {
      effectKind(),
      mapKind(),
      imageKind(),
      modelKind(),
  };

  const Result<Bytes> content = diskFiles().read(file);
  if (!content) return failure(content.error());
  std::string names;
  for (const PreviewKind& kind : kinds) {
    if (kind.recognizes(*content, file)) return kind;
    names += fmt::format("{}{}", names.empty() ? "" : &kind == &kinds.back() ? " or " : ", ", kind.name);
  }
  return failure({.code = ErrorCode::Unsupported,
                  .file = file,
                  .cause = content->empty() ? "the file is empty" : "the file is not " + names});
}

}  // namespace butai::tool
