// Stored archives and patches give back every byte.

#include <map>
#include <string>

#include <gmock/gmock.h>

#include "butai/archive/archives.hpp"
#include "butai/archive/internal/mount.hpp"
#include "compatibility/samples.hpp"

namespace butai::test {
namespace {

using FileTexts = std::map<std::string, std::string>;

/// By their paths from `root`, which is empty or ends with a slash.
FileTexts allFiles(const FileSource& files, const std::string& root, const std::string& folder = {}) {
  FileTexts found;
  for (const std::string& name : files.list(root + folder)) {
    const std::string path = folder + name;
    found[path] = asText(files.read(root + path).value());
  }
  for (const std::string& name : files.listFolders(root + folder))
    found.merge(allFiles(files, root, folder + name + '/'));
  return found;
}

/// The picture is stored as it is, and the rest are deflated.
FileTexts packedFiles() {
  std::string bytes(std::size_t{256} * 300, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i);
  return {{"cards.png", readText(sample("1/stored/cards.png"))},
          {"empty.txt", ""},
          {"levels/bytes.bin", bytes},
          {"levels/price.txt", "100"},
          {"story.txt", "むかしむかし\r\nOnce upon a time\n"},
          {"地図/森 🦊/Notes.TXT", "狐の森🦊"}};
}

TEST(StoredArchive, HoldsEveryFile) {
  EXPECT_EQ(allFiles(*Archives::open({sample("2/archives/assets.pak")}).value(), ""), packedFiles());
}

TEST(StoredArchive, ItsPatchesLieOverItInTheOrderOfTheirNumbers) {
  FileTexts expected = packedFiles();
  expected["levels/price.txt"] = "300";
  expected["levels/追加.txt"] = "patch 2";
  // From another tool's zip, with Zip64 fields and an entry for the folder.
  for (int i = 0; i < 50; ++i) expected["mods/帽子.txt"] += "hat ";
  EXPECT_EQ(allFiles(*archive::mountBeside(sample("2/archives")).value(), sample("2/archives/assets") + '/'), expected);
}

}  // namespace
}  // namespace butai::test
