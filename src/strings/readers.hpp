#pragma once

#include <string_view>

#include "butai/strings/internal/table_data.hpp"

// Each reader fills a table from decoded text, or throws a Failure.
namespace butai::strings {

[[nodiscard]] bool looksLikePo(std::string_view text);
void readPo(std::string_view text, TableData& table);

[[nodiscard]] bool looksLikeSpreadsheet(std::string_view text);
void readSpreadsheet(std::string_view text, TableData& table);

}  // namespace butai::strings
