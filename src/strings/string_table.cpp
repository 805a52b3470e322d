#include "butai/strings/string_table.hpp"

#include <utility>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/letter_case.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "butai/strings/strings.hpp"
#include "strings/readers.hpp"

namespace butai {

StringTable::StringTable(std::shared_ptr<const strings::TableData> data) : data_(std::move(data)) {}

Result<StringTable> StringTable::load(std::string_view path, const FileSource& files) {
  return readInAnyCase(files, path).and_then([path](const Bytes& content) { return parse(asText(content), path); });
}

Result<StringTable> StringTable::parse(std::string_view text, std::string_view file) {
  return guarded(file, [&] {
    if (text.starts_with("PK\x03\x04") || text.starts_with("\xD0\xCF\x11\xE0")) {
      throw Failure({.code = ErrorCode::Unsupported,
                     .cause = "the file is a workbook, not text",
                     .remedy = "save the sheet as CSV in UTF-8"});
    }
    const std::string decoded = decodedText(text);
    auto table = std::make_shared<strings::TableData>(strings::TableData{std::string(file)});
    const bool isPo = strings::looksLikePo(decoded) || (path::extension(file) == ".po" && !trimmed(decoded).empty());
    (isPo ? strings::readPo : strings::readSpreadsheet)(decoded, *table);
    return StringTable(std::move(table));
  });
}

bool StringTable::recognizes(ByteView content) {
  constexpr std::size_t kStart = 16'384;
  const std::string start = uncheckedText(asText(content).substr(0, kStart));
  return strings::looksLikePo(start) || strings::looksLikeSpreadsheet(start);
}

std::vector<std::string> StringTable::languages() const {
  std::vector<std::string> tags;
  for (const strings::Language& language : data_->languages) {
    if (tags.empty() || tags.back() != language.tag) tags.push_back(language.tag);
  }
  return tags;
}

std::vector<std::string> StringTable::keys() const {
  std::vector<std::string> all;
  all.reserve(data_->keys.size());
  for (const auto& [key, place] : data_->keys) all.push_back(key);
  return all;
}

std::span<const Error> StringTable::warnings() const { return data_->warnings; }

Result<StringTable> AssetLoader<StringTable>::load(Loading& loading) {
  Result<StringTable> table = StringTable::load(loading.path(), loading.files());
  if (!table) return table;
  for (const Error& warning : table->warnings()) loading.warn(warning);
  return table;
}

}  // namespace butai
