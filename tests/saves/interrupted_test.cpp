// Commits that are killed, or meet a full disk, at each of their calls into the C library.

#ifdef __linux__

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <functional>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "saves/fixture.hpp"

namespace {

/// Is called at each step that changes the disk. It gives whether the step fails for lack of space.
std::function<bool()> onDiskStep;

bool stepFails() {
  if (!onDiskStep || !onDiskStep()) return false;
  errno = ENOSPC;
  return true;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
/// In two halves, so that a file is also left empty and half written.
extern "C" std::size_t fwrite(const void* data, std::size_t size, std::size_t count, std::FILE* file) {
  if (stepFails()) return 0;
  const std::size_t first = onDiskStep ? count / 2 : count;
  flockfile(file);
  const std::size_t written = (fwrite_unlocked)(data, size, first, file);
  funlockfile(file);
  if (!onDiskStep || std::fflush(file) != 0 || stepFails()) return written;
  return written + (fwrite_unlocked)(static_cast<const char*>(data) + (size * first), size, count - first, file);
}

/// No test here cuts the power, so none waits for the disk.
extern "C" int fsync(int /*file*/) { return stepFails() ? -1 : 0; }

extern "C" int rename(const char* from, const char* to) noexcept {
  return stepFails() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace butai::test {
namespace {

struct DiskBefore {
  std::string name;
  std::vector<std::pair<std::string, std::string>> files;
  std::vector<int> goldAfter;  ///< Of the save and the previous one, once 9 is committed.
};

std::string goldFile(int gold, int version = 2) {
  return storeFile(R"({"gold": )" + std::to_string(gold) + "}", version);
}

class InterruptedCommit : public SavesTest, public testing::WithParamInterface<DiskBefore> {
 protected:
  void TearDown() override { onDiskStep = {}; }

  void prepare() {
    for (const std::string& file : files()) std::remove(folder.path(file).c_str());
    for (const auto& [name, text] : GetParam().files) folder.write(name, text);
    before = goldOnDisk();
    slot.set("gold", 9);
  }

  std::vector<int> goldOnDisk() {
    restart({.version = 2});
    return {slot.get<int>("gold"), slot.previous().get<int>("gold")};
  }

  /// A damaged or unmigrated file must still be there, and the next commit must work as if nothing had happened.
  void expectRecovery(const std::vector<int>& found) {
    commitGold(10);
    EXPECT_THAT(goldOnDisk(), testing::ElementsAre(10, found[0] != 0 ? found[0] : found[1]));
    for (const auto& [name, text] : GetParam().files) {
      if (text != "damaged" && text != goldFile(2, 1)) continue;
      const std::string& wanted = text;
      EXPECT_TRUE(std::ranges::any_of(files(), [&](const std::string& file) { return textOf(file) == wanted; }));
    }
  }

  std::vector<int> before;
};

TEST_P(InterruptedCommit, AKillLeavesTheOldSavesOrTheNew) {
  int step = 0;
  for (bool wasKilled = true; wasKilled; ++step) {
    SCOPED_TRACE(step);
    prepare();
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      onDiskStep = [left = step]() mutable { return left-- == 0 && std::raise(SIGKILL) != 0; };
      _exit(slot.commit() ? 0 : 1);
    }
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    wasKilled = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    ASSERT_TRUE(wasKilled || status == 0);
    const std::vector<int> found = goldOnDisk();
    EXPECT_THAT(found, testing::AnyOf(GetParam().goldAfter, wasKilled ? before : GetParam().goldAfter));
    expectRecovery(found);
  }
  EXPECT_GT(step, 5);
}

TEST_P(InterruptedCommit, AFullDiskIsReportedAndChangesNoSave) {
  int failures = 0;
  for (int step = 0, left = -1; left < 0; ++step) {
    SCOPED_TRACE(step);
    prepare();
    left = step;
    onDiskStep = [&] { return left-- <= 0; };
    const Result<> done = slot.commit();
    onDiskStep = {};
    if (!done) {
      ++failures;
      EXPECT_THAT(outcomeOf(done), testing::HasSubstr("No space"));
      EXPECT_TRUE(slot.changed() && slot.get<int>("gold") == 9);
    }
    const std::vector<int> found = goldOnDisk();
    EXPECT_EQ(found, done ? GetParam().goldAfter : before);
    expectRecovery(found);
  }
  EXPECT_GE(failures, 4);
}

INSTANTIATE_TEST_SUITE_P(
    , InterruptedCommit,
    testing::Values(DiskBefore{"First", {}, {9, 0}},
                    DiskBefore{"Usual", {{"slot.json", goldFile(2)}, {"slot.previous.json", goldFile(1)}}, {9, 2}},
                    DiskBefore{"Migrated", {{"slot.json", goldFile(2, 1)}, {"slot.previous.json", "damaged"}}, {9, 2}},
                    DiskBefore{"Damaged", {{"slot.json", "damaged"}, {"slot.previous.json", goldFile(1)}}, {9, 1}},
                    DiskBefore{"AfterAKill",
                               {{"slot.json", goldFile(3)},
                                {"slot.outgoing.json", goldFile(2)},
                                {"slot.previous.json", goldFile(1)}},
                               {9, 3}}),
    [](const testing::TestParamInfo<DiskBefore>& each) { return each.param.name; });

}  // namespace
}  // namespace butai::test

#endif
