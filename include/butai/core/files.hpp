#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"

namespace butai {

/// The content of a file.
using Bytes = std::vector<std::uint8_t>;
/// A view of content that someone else owns.
using ByteView = std::span<const std::uint8_t>;

/// The same memory as text, and as bytes. Nothing is copied or converted.
[[nodiscard]] inline std::string_view asText(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
[[nodiscard]] inline ByteView asBytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Where loaders get their files. Derive from it to load from a game's own archive.
/// Background loading calls it from several threads at once.
///
/// Loaders forgive the letter case of a path, as Windows does, wherever the source can list what it has.
class FileSource {
 public:
  virtual ~FileSource() = default;

  /// The whole file. A missing one gives ErrorCode::NotFound.
  [[nodiscard]] virtual Result<Bytes> read(std::string_view path) const = 0;

  /// The default reads the file to find out.
  [[nodiscard]] virtual bool exists(std::string_view path) const;

  /// The names of the files directly in a folder, sorted. The default lists nothing, so loaders try only usual names.
  [[nodiscard]] virtual std::vector<std::string> list(std::string_view folder) const;
  /// The same for the folders in it. The default lists none, so a folder's name must then be spelt exactly.
  [[nodiscard]] virtual std::vector<std::string> listFolders(std::string_view folder) const;

  /// The path of the file that differs from `path` only in the case of the letters A to Z. It is `path` itself if that
  /// file exists, or if none does. The default looks in the lists.
  [[nodiscard]] virtual std::string spelling(std::string_view path) const;
};

/// The disk, in any letter case. Relative paths start at the working directory.
[[nodiscard]] const FileSource& diskFiles();

/// Files held in memory, and found in any letter case. Add them all before sharing it between threads.
class MemoryFiles final : public FileSource {
 public:
  /// Adds or replaces a file.
  void add(std::string_view path, Bytes content);
  void add(std::string_view path, std::string_view text);

  [[nodiscard]] Result<Bytes> read(std::string_view path) const override;
  [[nodiscard]] bool exists(std::string_view path) const override;
  [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
  [[nodiscard]] std::vector<std::string> listFolders(std::string_view folder) const override;
  [[nodiscard]] std::string spelling(std::string_view path) const override;

 private:
  [[nodiscard]] std::vector<std::string> namesIn(std::string_view folder, bool ofFolders) const;

  std::map<std::string, Bytes, std::less<>> files_;
  std::map<std::string, std::string, std::less<>> spellings_;  ///< Of the files and folders, by their lower case.
};

/// Writes atomically (temporary file, sync, rename), so that a failure or a power cut leaves an intact file.
[[nodiscard]] Result<> writeFile(std::string_view path, ByteView content);

}  // namespace butai
