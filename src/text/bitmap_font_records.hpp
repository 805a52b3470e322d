#pragma once

#include <functional>

#include "butai/core/files.hpp"
#include "butai/xml/internal/document.hpp"

namespace butai::text {

/// Gives `take` each record of a BMFont file in any of its three forms, as the XML form has it: an element named
/// "info", "common", "page", "char" or "kerning". A record of the binary form has no line. Throws a Failure.
void forEachFontRecord(ByteView content, const std::function<void(const xml::Element&)>& take);

}  // namespace butai::text
