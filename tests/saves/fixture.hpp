#pragma once

#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "butai/saves/saves.hpp"
#include "support/files.hpp"

namespace butai::test {

/// A store's file, around the JSON of its values.
inline std::string storeFile(const std::string& values, int version = 1) {
  return R"({"butaiStore": 1, "version": )" + std::to_string(version) + R"(, "values": )" + values + "}";
}

/// Why it failed, or "done".
template <class T>
std::string outcomeOf(const Result<T>& result) {
  return result ? "done" : result.error().message();
}

/// A game's stores in a new folder.
class SavesTest : public testing::Test {
 protected:
  SavesTest() { restart(); }

  /// As the next run of the game would find them.
  Store restart(SaveOptions options = {}) {
    options.storage = SaveStorage::inFolder(folder.path());
    warnings.clear();
    saves = std::make_unique<Saves>(options, [this](const Error& warning) { warnings.push_back(warning.message()); });
    return slot = saves->store("slot");
  }
  Store restartWith(const std::string& text, SaveOptions options = {}) {
    folder.write("slot.json", text);
    return restart(std::move(options));
  }
  void commitGold(int gold) const {
    slot.set("gold", gold);
    ASSERT_EQ(outcomeOf(slot.commit()), "done");
  }
  [[nodiscard]] std::vector<std::string> files() const { return diskFiles().list(folder.path()); }
  [[nodiscard]] std::string textOf(std::string_view file) const { return readText(folder.path(file)); }

  TempFolder folder;
  std::vector<std::string> warnings;
  std::unique_ptr<Saves> saves;
  Store slot;
};

}  // namespace butai::test
