#pragma once

#include <deque>
#include <string>
#include <vector>

#include "model/read/fbx/records.hpp"

namespace butai::model::fbx {

struct Object;

/// The other end of a connection, and the property of the owner that it feeds, if any.
struct Link {
  const Object* object;
  std::string_view property;
};

/// A node, mesh, material, curve or other thing, with its connections in the order of the file.
struct Object {
  const Record* record = nullptr;
  const Record* defaults = nullptr;  ///< The template of its kind's properties.
  std::string name = {};
  std::string_view type = {};  ///< Such as "Mesh" or "Cluster".
  std::vector<Link> members = {};
  std::vector<Link> owners = {};

  [[nodiscard]] std::string_view kind() const { return record->name; }
  [[nodiscard]] const Record& operator[](std::string_view child) const { return (*record)[child]; }
  /// Its members whose kind or type this is.
  [[nodiscard]] std::vector<const Object*> all(std::string_view kindOrType) const;
  [[nodiscard]] const Object* first(std::string_view kindOrType) const;

  /// Its own, or else the template's, or else an empty record.
  [[nodiscard]] const Record& property(std::string_view key) const;
  [[nodiscard]] const Record& ownProperty(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key, double fallback = 0) const;
  [[nodiscard]] glm::dvec3 vector(std::string_view key, double fallback = 0) const;
};

/// A file as objects and connections. Version 6 connects them by name, and 7 by id.
class Document {
 public:
  explicit Document(const Source& source);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] const Record& root() const { return tree_.root; }
  [[nodiscard]] int version() const { return tree_.version; }
  [[nodiscard]] bool isText() const { return tree_.isText; }
  [[nodiscard]] const Object& settings() const { return settings_; }
  /// In the order of the file.
  [[nodiscard]] std::vector<const Object*> all(std::string_view kind) const;
  [[nodiscard]] NumberBudget& budget() { return budget_; }

  [[noreturn]] void fail(const Record& record, std::string cause, ErrorCode code = ErrorCode::Malformed) const;
  /// One of a record's numbers, which must be a position among `count` things.
  [[nodiscard]] std::uint32_t index(const Record& record, double number, std::size_t count) const;

 private:
  void addObjects();
  void connectObjects();

  NumberBudget budget_;
  std::string text_;
  RecordTree tree_;
  std::deque<Object> objects_;
  Object settings_;
};

}  // namespace butai::model::fbx
