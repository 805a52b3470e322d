#pragma once

#include <span>
#include <string>

#include "butai/core/error.hpp"
#include "butai/json/internal/writer.hpp"
#include "butai/tiled/properties.hpp"

/// What `inspect` says alike of maps and of worlds.
namespace butai::tool {

void writeProperties(json::Writer& out, const tiled::Properties& properties);

/// The member "warnings", and the same as lines for people.
void writeTiledWarnings(json::Writer& out, std::span<const Error> warnings);
[[nodiscard]] std::string tiledWarningLines(std::span<const Error> warnings);

}  // namespace butai::tool
