#include "common/preview/preview.hpp"

namespace butai::tool {

// Each kind is defined in KIND.cpp.
PreviewKind effectKind();
PreviewKind fontKind();
PreviewKind imageKind();
PreviewKind modelKind();
PreviewKind mapKind();
PreviewKind rigKind();
PreviewKind scenarioKind();
PreviewKind sheetKind();
PreviewKind worldKind();

Result<PreviewKind> previewKindOf(const std::string& file) {
  // The first to recognise a file takes it, so kinds with a weak signature come last.
  const std::vector<PreviewKind> kinds = {
      effectKind(), fontKind(),  mapKind(),   worldKind(), scenarioKind(),
      rigKind(),    imageKind(), modelKind(), sheetKind(),
  };
  return kindOf(file, kinds);
}

}  // namespace butai::tool
