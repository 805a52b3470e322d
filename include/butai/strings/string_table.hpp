#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/error.hpp"
#include "butai/core/files.hpp"

namespace butai {

namespace strings {
struct TableData;
}

/// The lines of one CSV or PO file, by language and key. Copies share them, and any thread may use it.
class StringTable {
 public:
  /// Reads a file. The content tells the format.
  [[nodiscard]] static Result<StringTable> load(std::string_view path, const FileSource& files = diskFiles());
  /// The same from text. `file` is the name that errors give, and the language of a PO file that names none.
  [[nodiscard]] static Result<StringTable> parse(std::string_view text, std::string_view file = {});
  /// Whether it is a PO file, or a spreadsheet with a column of keys and one of a language.
  [[nodiscard]] static bool recognizes(ByteView content);

  /// As BCP 47 tags, in the file's order.
  [[nodiscard]] std::vector<std::string> languages() const;
  /// Sorted, with those that no language has a line for.
  [[nodiscard]] std::vector<std::string> keys() const;
  /// What was left out, and why.
  [[nodiscard]] std::span<const Error> warnings() const;

  /// For Butai's own use.
  [[nodiscard]] const strings::TableData& data() const { return *data_; }

 private:
  explicit StringTable(std::shared_ptr<const strings::TableData> data);

  std::shared_ptr<const strings::TableData> data_;
};

}  // namespace butai
