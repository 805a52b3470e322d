#pragma once

#include <span>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "butai/core/files.hpp"
#include "butai/json/internal/writer.hpp"
#include "butai/tiled/properties.hpp"
#include "common/command_line.hpp"
#include "common/file_kinds.hpp"

namespace butai::tool {

/// What `inspect` was asked. A kind of file ignores what does not apply to it.
struct InspectOptions {
  std::string file;
  std::string atlas;
  std::string animation;
  std::optional<double> time;
  bool json = false;
  std::vector<std::string> clips;
};

/// A kind of file that can be described. inspect.cpp lists them, and each is defined in KIND.cpp.
struct InspectKind {
  std::string_view name;  ///< With its article, as in "a rig".
  /// Whether the content is meant to be of this kind, even if it is damaged.
  bool (*recognizes)(ByteView content, std::string_view path);
  /// Lines for people, or one line of JSON; ended by a line break.
  Result<std::string> (*describe)(const InspectOptions& options);
};

/// A heading, and a line for each named thing; nothing if there are none.
template <class Info, class Detail>
std::string listInfos(std::string_view heading, std::span<const Info> infos, const Detail& detailOf) {
  std::string text = infos.empty() ? "" : fmt::format("{} ({}):\n", heading, infos.size());
  for (const Info& info : infos) {
    const std::string detail = detailOf(info);
    text += detail.empty() ? fmt::format("  {}\n", info.name) : fmt::format("  {:<24} {}\n", info.name, detail);
  }
  return text;
}

/// The same in JSON: a member that lists an object for each.
template <class Infos, class Detail>
void writeInfos(json::Writer& out, std::string_view key, const Infos& infos, const Detail& writeDetails) {
  out.key(key).beginArray();
  for (const auto& info : infos) {
    out.beginObject().member("name", info.name);
    writeDetails(info);
    out.endObject();
  }
  out.endArray();
}

/// The member "warnings", and the same as lines for people.
void writeWarnings(json::Writer& out, std::span<const Error> warnings);
[[nodiscard]] std::string warningLines(std::span<const Error> warnings);

/// The properties of a Tiled map or world, as an object.
void writeProperties(json::Writer& out, const tiled::Properties& properties);

}  // namespace butai::tool
