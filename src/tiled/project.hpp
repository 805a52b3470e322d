#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/files.hpp"
#include "butai/core/limits.hpp"
#include "butai/tiled/properties.hpp"
#include "tiled/budget.hpp"
#include "tiled/element.hpp"
#include "tiled/warnings.hpp"

namespace butai::tiled {

/// The classes and enums of .tiled-project files, and the reading of properties, which depends on them.
class Project {
 public:
  /// For the map or world at `path`.
  Project(std::string_view path, const FileSource& files, Warnings& warnings)
      : files_(files), warnings_(warnings), servesOutsider_(path.starts_with("..")) {}

  /// Adds the types of a project file, which must outlive this. A name that is already known keeps its meaning.
  void add(const Element& root);

  /// The properties that an element itself sets, with no defaults filled in.
  [[nodiscard]] Properties read(const Element& owner);
  /// The same for JSON before Tiled 1.2, which has one object of values and another of their types.
  [[nodiscard]] Properties readOld(const Element& values, const Element& types);

  /// The defaults of a class; none if it is not known.
  [[nodiscard]] const Properties& defaults(std::string_view className);
  /// `own` laid over `inherited`, member by member, with the defaults of nested classes filled in.
  [[nodiscard]] Properties overlay(const Properties& inherited, const Properties& own, const Element& where);
  /// The element's own properties over the defaults of its class.
  [[nodiscard]] Properties resolve(const Element& owner, std::string_view className) {
    return overlay(defaults(className), read(owner), owner);
  }

  /// Counts bytes that a class, tile or template has copied into one of its many instances.
  void spendOnCopy(std::size_t bytes, const Element& where) { copied_.spend(bytes, where); }

 private:
  struct ClassType {
    Element definition;
    std::string_view movedTo;  ///< For an installed copy of a project: its folder, from that of the original.
    bool reading = false;
    std::optional<Properties> defaults;
  };

  Property readProperty(const Element& property);
  Value readJson(const Element& where, json::Value value, std::string_view type, std::string_view customType);
  Value readJsonMember(const Element& where, json::Value value, const Value& declared);
  [[nodiscard]] Value readScalar(const Element& where, std::string_view text, std::string_view type,
                                 std::string_view customType) const;
  [[nodiscard]] std::string pathFrom(const Element& where, std::string_view text) const;
  Value completed(const Value& own, const Value& inherited, const Element& where);

  const FileSource& files_;
  Warnings& warnings_;
  bool servesOutsider_;                   // The map itself is outside the folder that names start from.
  const ClassType* innermost_ = nullptr;  // Of the classes whose defaults are being read.
  std::map<std::string, ClassType, std::less<>> classes_;
  std::map<std::string, std::shared_ptr<const EnumType>, std::less<>> enums_;
  std::size_t classesBeingRead_ = 0;
  Budget copied_{4 * limits::kFileBytes, "bytes inherited from classes, tiles and templates"};
};

}  // namespace butai::tiled
