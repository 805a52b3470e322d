// The page puts a game's assets on the disk, as files that it downloads when they are wanted.

#include <cstddef>
#include <string>

#include "butai/core/files.hpp"
#include "butai/core/internal/downloads.hpp"
#include "butai/core/internal/page.hpp"
#include "butai/core/path.hpp"

BUTAI_FROM_PAGE("downloads", "has") bool pageHasFile(const char* path, std::size_t size);
BUTAI_FROM_PAGE("downloads", "request") float pageRequestFile(const char* path, std::size_t size);
BUTAI_FROM_PAGE("downloads", "canWait") bool pageCanWaitForFile();
BUTAI_FROM_PAGE("downloads", "wait") void pageWaitForFile(const char* path, std::size_t size);
BUTAI_FROM_PAGE("downloads", "fetchAhead") void pageFetchAhead();

namespace butai {
namespace {

class PageDownloads final : public Downloads {
 public:
  [[nodiscard]] bool has(std::string_view file) const override { return ask(pageHasFile, file); }
  [[nodiscard]] float request(std::string_view file) const override { return ask(pageRequestFile, file); }
  void wait(std::string_view file) const override {
    if (pageCanWaitForFile() && !has(file)) ask(pageWaitForFile, file);
  }
  void fetchAhead() const override { pageFetchAhead(); }

 private:
  /// The page knows a file by one spelling.
  template <class Answer>
  static Answer ask(Answer (*question)(const char*, std::size_t), std::string_view file) {
    // Here "//assets" names no server. It is what `programFolder() + "/assets"` gives.
    while (file.starts_with("//")) file.remove_prefix(1);
    const std::string whole = diskFiles().spelling(path::absolute(file));
    return question(whole.data(), whole.size());
  }
};

}  // namespace

const Downloads* Downloads::ofDisk() {
  static const PageDownloads kPage;
  return &kPage;
}

}  // namespace butai
