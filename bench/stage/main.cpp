#include <cstdio>
#include <exception>
#include <vector>

#include "rows.hpp"

int main(int argc, char** argv) try {
  using namespace butai::bench;
  const std::vector<std::string> words(argv + 1, argv + argc);
  butai::Result<> outcome;
  if (words.empty()) {
    outcome = spriteRows().and_then(listRows).and_then(loadingRows);
  } else if (words.size() == 1 && words[0] == "sprites") {
    outcome = spriteRows();
  } else if (words.size() == 1 && words[0] == "lists") {
    outcome = listRows();
  } else if (words.size() == 1 && words[0] == "loading") {
    outcome = loadingRows();
  } else if ((words.size() == 2 || words.size() == 3) && (words[0] == "characters" || words[0] == "frames")) {
    outcome =
        (words[0] == "frames" ? frameRows : characterRows)(words[1], words.size() == 3 ? words[2] : "crowd_mixed");
  } else {
    std::fputs(
        "usage: butai-bench-stage [sprites | lists | loading | characters WORKLOADS [NAME] | frames WORKLOADS "
        "[NAME]]\n",
        stderr);
    return 2;
  }
  if (!outcome) std::fprintf(stderr, "butai-bench-stage: %s\n", outcome.error().message().c_str());
  return outcome ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "butai-bench-stage: %s\n", error.what());
  return 1;
}
