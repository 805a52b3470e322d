#include "model/read/fbx/document.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"

namespace butai::model::fbx {
namespace {

const Record& propertyIn(const Record& owner, std::string_view key) {
  const Record& list = owner["Properties70"] ? owner["Properties70"] : owner["Properties60"];
  const auto found = std::ranges::find(list.children, key, [](const Record& each) { return each.text(); });
  return found == list.children.end() ? list[{}] : *found;
}

/// Text files say "Model::hand", and binary ones "hand", two control bytes and "Model".
std::string nameWithoutClass(std::string_view name) {
  if (const std::size_t end = name.find(std::string_view("\0\1", 2)); end != std::string_view::npos) {
    return printable(name.substr(0, end));
  }
  const std::size_t colons = name.find("::");
  std::string text = printable(colons == std::string_view::npos ? name : name.substr(colons + 2));
  constexpr std::string_view kQuote = "&quot;";
  for (std::size_t at = 0; (at = text.find(kQuote, at)) != std::string::npos;) text.replace(at, kQuote.size(), "\"");
  return text;
}

bool isOf(const Link& link, std::string_view kindOrType) {
  return link.object->kind() == kindOrType || link.object->type == kindOrType;
}

}  // namespace

std::vector<const Object*> Object::all(std::string_view kindOrType) const {
  std::vector<const Object*> found;
  for (const Link& link : members) {
    if (isOf(link, kindOrType)) found.push_back(link.object);
  }
  return found;
}

const Object* Object::first(std::string_view kindOrType) const {
  const auto found = std::ranges::find_if(members, [&](const Link& link) { return isOf(link, kindOrType); });
  return found == members.end() ? nullptr : found->object;
}

const Record& Object::ownProperty(std::string_view key) const { return propertyIn(*record, key); }

const Record& Object::property(std::string_view key) const {
  const Record& own = ownProperty(key);
  return own || defaults == nullptr ? own : propertyIn(*defaults, key);
}

double Object::number(std::string_view key, double fallback) const { return property(key).number(0, fallback); }

glm::dvec3 Object::vector(std::string_view key, double fallback) const {
  const Record& found = property(key);
  return {found.number(0, fallback), found.number(1, fallback), found.number(2, fallback)};
}

Document::Document(const Source& source) {
  const std::string_view content = asText(source.content);
  if (content.starts_with(kBinarySignature)) {
    tree_ = parseBinary(content, budget_);
  } else {
    // Exporters fill the many strings that are never used with paths in the system's code page, in either spelling.
    text_ = uncheckedText(content);
    tree_ = parseText(text_, budget_);
  }
  if (version() < 6000 && (version() != 0 || !root()["Objects"])) {
    throw Failure({.code = ErrorCode::Unsupported,
                   .cause = "only FBX 6 and 7 are read, and this file is older or has lost its header",
                   .remedy = "export it again, or update it with Autodesk's FBX Converter"});
  }
  for (const std::string_view section : {"Objects", "Connections"}) {
    if (!root()[section]) refuse({}, fmt::format("the FBX file ends too early: it has no {}", section));
  }
  settings_.record = root()["GlobalSettings"] ? &root()["GlobalSettings"] : &root()["Objects"]["GlobalSettings"];
  addObjects();
  connectObjects();
}

void Document::addObjects() {
  std::map<std::string_view, const Record*> templates;
  for (const Record& definition : root()["Definitions"].children) {
    templates.emplace(definition.text(), &definition["PropertyTemplate"]);
  }
  for (const Record& record : root()["Objects"].children) {
    objects_.push_back({&record, templates[record.name], nameWithoutClass(record.text()), record.text(1)});
  }
}

void Document::connectObjects() {
  using Key = std::pair<std::int64_t, std::string_view>;
  std::map<Key, Object*> byKey;
  for (Object& object : objects_) {
    const Record& record = *object.record;
    byKey.emplace(record.numbers.empty() ? Key(0, record.text()) : Key(record.ids[0], {}), &object);
  }
  byKey.erase(Key());  // The scene's root.
  for (const Record& connection : root()["Connections"].children) {
    if (connection.text() != "OO" && connection.text() != "OP") continue;
    const bool byName = connection.numbers.empty();
    const auto end = [&](std::size_t i) {
      return byKey.find(byName ? Key(0, connection.text(1 + i)) : Key(connection.ids[i], {}));
    };
    const auto member = end(0), owner = end(1);
    if (member == byKey.end() || owner == byKey.end()) continue;
    const std::string_view property = connection.text(byName ? 3 : 1);
    owner->second->members.push_back({member->second, property});
    member->second->owners.push_back({owner->second, property});
  }
}

std::vector<const Object*> Document::all(std::string_view kind) const {
  std::vector<const Object*> found;
  for (const Object& object : objects_) {
    if (object.kind() == kind) found.push_back(&object);
  }
  return found;
}

void Document::fail(const Record& record, std::string cause, ErrorCode code) const {
  refuse(fmt::format("{} {}", isText() ? "line" : "byte", record.position), std::move(cause), code);
}

std::uint32_t Document::index(const Record& record, double number, std::size_t count) const {
  if (!(number >= 0 && number < static_cast<double>(count))) {
    fail(record, fmt::format("{} names number {}, and there are {}", printable(record.name), number, count));
  }
  return static_cast<std::uint32_t>(number);
}

}  // namespace butai::model::fbx
