#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <string_view>

#include "butai/json/internal/reader.hpp"
#include "rig/load/builder.hpp"

namespace butai::rig {

/// The section names of the kinds of constraint, in the order of ConstraintKind.
inline constexpr std::array<std::string_view, 5> kConstraintWords = {"ik", "transform", "path", "physics", "slider"};

/// What the sections of a JSON skeleton are read into. Look-ups fail at `where`, and suggest the nearest name.
struct JsonFile {
  Builder& builder;
  RigData& rig;
  Version version;
  bool statesVersion;
  /// What is being read, as the place of the builder's errors.
  json::Value at;
  NameIndex eventNames;

  [[nodiscard]] std::uint32_t bone(std::string_view name, const json::Value& where) const;
  [[nodiscard]] std::uint32_t slot(std::string_view name, const json::Value& where) const;
  [[nodiscard]] std::uint32_t skin(std::string_view name, const json::Value& where) const;
  [[nodiscard]] std::uint32_t constraint(ConstraintKind kind, std::string_view name, const json::Value& where) const;
  [[nodiscard]] std::uint32_t animation(const json::Value& name) const;
  [[nodiscard]] std::uint32_t event(const json::Value& name) const;
  [[nodiscard]] std::uint32_t bone(const json::Value& name) const { return bone(name.text(), name); }
  [[nodiscard]] std::uint32_t slot(const json::Value& name) const { return slot(name.text(), name); }
  [[nodiscard]] std::vector<std::uint32_t> boneList(const json::Value& names) const;

  /// The six mixes of a transform constraint or key, or the three of a path's, in any version's spelling.
  void readMixes(const json::Value& object, std::span<float> mixes) const;
};

/// The first of two spellings of a member that is present.
[[nodiscard]] inline json::Value eitherMember(const json::Value& object, std::string_view key, std::string_view old) {
  const json::Value value = object[key];
  return value || !object[old] ? value : object[old];
}

/// The place of `word` among `words`, whatever its letter case.
[[nodiscard]] std::size_t wordIndex(std::string_view word, std::span<const std::string_view> words,
                                    const json::Value& where);

template <class Enum>
[[nodiscard]] Enum readChoice(const json::Value& value, std::initializer_list<std::string_view> words,
                              Enum fallback = {}) {
  return value ? static_cast<Enum>(wordIndex(value.text(), {words.begin(), words.size()}, value)) : fallback;
}

[[nodiscard]] Color readColor(const json::Value& value);
[[nodiscard]] Inherit readInherit(const json::Value& value);
[[nodiscard]] std::int32_t readIkFlags(const json::Value& object);
void readNumbers(const json::Value& array, std::vector<float>& numbers);

/// The version of a skeleton that does not state one, from the spellings that it uses.
[[nodiscard]] Version inferVersion(const json::Value& root);

void readJsonConstraints(JsonFile& file, const json::Value& root);
/// Sliders name animations, which are read after them.
void readJsonSliderAnimations(JsonFile& file, const json::Value& root);
void readJsonSkins(JsonFile& file, const json::Value& skins);
void readJsonAnimations(JsonFile& file, const json::Value& animations);

}  // namespace butai::rig
