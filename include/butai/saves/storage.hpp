#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"

namespace butai {

/// Where stores are kept: UTF-8 texts by file name, with no folders. Derive from it for a browser's or a console's.
/// `write` and `rename` must happen wholly or not at all.
class SaveStorage {
 public:
  virtual ~SaveStorage() = default;

  /// The folder is made at the first write.
  [[nodiscard]] static std::shared_ptr<SaveStorage> inFolder(std::string_view folder);
  /// For tests. Give one to two Apps in turn, and the second finds the saves of the first.
  [[nodiscard]] static std::shared_ptr<SaveStorage> inMemory();

  /// A missing file, and nothing else, gives ErrorCode::NotFound.
  [[nodiscard]] virtual Result<std::string> read(const std::string& file) const = 0;
  [[nodiscard]] virtual std::vector<std::string> list() const = 0;
  /// Returns once the text would outlast a power cut.
  [[nodiscard]] virtual Result<> write(const std::string& file, std::string_view text) = 0;
  /// Replaces any file of the new name.
  [[nodiscard]] virtual Result<> rename(const std::string& file, const std::string& newName) = 0;
  [[nodiscard]] virtual Result<> remove(const std::string& file) = 0;
  /// The absolute path of the folder that holds the files. Empty if none does.
  [[nodiscard]] virtual std::string folder() const { return {}; }
};

}  // namespace butai
