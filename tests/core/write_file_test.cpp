// What `writeFile` asks of the disk, seen by taking the place of the C library's fsync.

#ifdef __linux__

#include <cerrno>
#include <filesystem>
#include <functional>

#include <gmock/gmock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "butai/core/files.hpp"
#include "support/files.hpp"

namespace {

/// Gets the path of what is synced, and gives an error number or 0.
std::function<int(const std::string&)> onSync;

}  // namespace

extern "C" int fsync(int fd) {
  if (!onSync) return static_cast<int>(syscall(SYS_fsync, fd));
  const int problem = onSync(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(fd)));
  errno = problem;
  return problem == 0 ? 0 : -1;
}

namespace butai::test {
namespace {

class WriteFileSync : public testing::Test {
 protected:
  void TearDown() override { onSync = {}; }

  TempFolder folder;
  std::string file = folder.write("save.json", "old");
};

TEST_F(WriteFileSync, TheContentIsSyncedBeforeTheRenameAndTheFolderAfterIt) {
  std::vector<std::string> steps;
  onSync = [&](const std::string& synced) {
    steps.push_back((std::filesystem::equivalent(synced, folder.path()) ? "the folder" : readText(synced)) +
                    " while the file is " + readText(file));
    return 0;
  };
  ASSERT_TRUE(writeFile(file, asBytes("new")));
  EXPECT_THAT(steps, testing::ElementsAre("new while the file is old", "the folder while the file is new"));
}

TEST_F(WriteFileSync, AFailedSyncLeavesTheOldFileAndADiskThatCannotSyncIsWritten) {
  onSync = [](const std::string& /*synced*/) { return ENOSPC; };
  EXPECT_THAT(writeFile(file, asBytes("new")).error().message(), testing::HasSubstr("save.json: cannot write: No spa"));
  EXPECT_EQ(readText(file), "old");
  EXPECT_THAT(diskFiles().list(folder.path()), testing::ElementsAre("save.json"));

  onSync = [](const std::string& /*synced*/) { return EINVAL; };
  ASSERT_TRUE(writeFile(file, asBytes("new")));
  EXPECT_EQ(readText(file), "new");
}

}  // namespace
}  // namespace butai::test

#endif
