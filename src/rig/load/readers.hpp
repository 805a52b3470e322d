#pragma once

#include <optional>
#include <string_view>

#include "butai/core/files.hpp"
#include "rig/load/builder.hpp"

namespace butai::rig {

/// What the editor's own builds write in place of a version.
inline constexpr std::string_view kEditorBuild = "Dev";

/// The version that a text such as "4.2.22" or "4.3.75-beta" names, if it is of that form.
[[nodiscard]] std::optional<Version> parseVersion(std::string_view text);

/// The same, but it throws a Failure unless Butai reads that version.
[[nodiscard]] Version supportedVersion(std::string_view text);

/// What stands at the start of a binary skeleton.
struct BinaryHeader {
  std::string_view versionText;
  std::size_t size = 0;
};
[[nodiscard]] std::optional<BinaryHeader> findBinaryHeader(ByteView content);

// Both readers throw a Failure that says where in the file it arose.
[[nodiscard]] UnboundRig readBinary(ByteView content, const BinaryHeader& header, float scale);
[[nodiscard]] UnboundRig readJson(std::string_view text, float scale);

}  // namespace butai::rig
