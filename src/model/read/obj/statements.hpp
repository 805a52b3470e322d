#pragma once

#include <functional>
#include <string_view>

#include "butai/core/files.hpp"

/// The lines and words that OBJ and MTL files are made of.
namespace butai::model::obj {

/// Removes and returns the first word.
std::string_view takeWord(std::string_view& text);

/// Nothing if the word is not a finite number.
[[nodiscard]] std::optional<float> numberIn(std::string_view word);

using StatementHandler = std::function<void(std::size_t line, std::string_view keyword, std::string_view rest)>;

/// Calls the handler for each statement, with continued lines joined.
void forEachStatement(ByteView content, const StatementHandler& handler);

}  // namespace butai::model::obj
