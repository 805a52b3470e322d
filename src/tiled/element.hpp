#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "butai/core/color.hpp"
#include "butai/core/error.hpp"
#include "butai/core/internal/failure.hpp"
#include "butai/core/math.hpp"
#include "butai/json/internal/reader.hpp"

namespace butai::tiled {

class Document;

/// An XML element or a JSON object, or the absence of one. Tiled's two forms use the same names for nearly everything,
/// so one reader serves both. Accessors read an attribute or a member, and throw a Failure with the line if it is bad.
class Element {
 public:
  /// Coordinates past this are refused, so that sums and products of a few stay finite.
  static constexpr int kLargest = 1'000'000'000;

  Element() = default;
  Element(const Document& document, pugi::xml_node node) : document_(&document), xml_(node) {}
  /// Fails unless the value is an object or absent.
  Element(const Element& parent, json::Value value);

  explicit operator bool() const { return json_ ? static_cast<bool>(*json_) : !xml_.empty(); }
  [[nodiscard]] bool isXml() const { return !json_; }
  [[nodiscard]] pugi::xml_node xml() const { return xml_; }
  [[nodiscard]] json::Value json() const { return *json_; }

  /// The element's name in XML, and its "type" in JSON.
  [[nodiscard]] std::string_view kind() const { return isXml() ? xml_.name() : text("type"); }
  /// The text between the tags of an XML element.
  [[nodiscard]] std::string content() const;
  [[nodiscard]] Element child(const char* name) const;
  /// The child elements of a name in XML (all, if it is empty), and the items of an array in JSON.
  [[nodiscard]] std::vector<Element> children(std::string_view xmlName, const char* jsonKey) const;

  [[nodiscard]] bool has(const char* key) const;
  [[nodiscard]] std::string_view text(const char* key, std::string_view fallback = {}) const;
  [[nodiscard]] float number(const char* key, float fallback) const;
  [[nodiscard]] Vec2 pair(const char* keyX, const char* keyY, Vec2 fallback) const {
    return {number(keyX, fallback.x), number(keyY, fallback.y)};
  }
  /// A whole number from `least` to `most`. It is required if there is no fallback.
  [[nodiscard]] std::int64_t whole(const char* key, std::optional<std::int64_t> fallback, std::int64_t least,
                                   std::int64_t most) const;
  [[nodiscard]] int integer(const char* key, std::optional<int> fallback, int least = 0, int most = kLargest) const {
    return static_cast<int>(whole(key, fallback, least, most));
  }
  [[nodiscard]] bool flag(const char* key, bool fallback) const;
  [[nodiscard]] std::optional<Color> color(const char* key) const;
  /// A path, resolved against this file. An empty one stays empty.
  [[nodiscard]] std::string resolve(std::string_view relative) const;
  /// Tiled 1.9 wrote "class" where the versions before and after it write "type".
  [[nodiscard]] std::string_view className() const { return text("class").empty() ? text("type") : text("class"); }

  /// The place of the value among `names`, which follow the order of the enum; the first if it is absent.
  template <class Enum = int>
  [[nodiscard]] Enum choice(const char* key, std::initializer_list<std::string_view> names) const {
    return static_cast<Enum>(indexAmong(key, names));
  }

  [[noreturn]] void fail(std::string cause, ErrorCode code = ErrorCode::Malformed, std::string remedy = {}) const;

  /// Runs `read`, which reads a file that this element names, and puts this place in front of any error in that file.
  template <class Read>
  decltype(auto) following(Read read) const {
    try {
      return read();
    } catch (Failure& inner) {
      std::string remedy = std::exchange(inner.error.remedy, {});
      fail(inner.error.message(), inner.error.code, std::move(remedy));
    }
  }

 private:
  friend class Document;

  [[nodiscard]] double real(const char* key) const;
  [[nodiscard]] int indexAmong(const char* key, std::initializer_list<std::string_view> names) const;

  const Document* document_ = nullptr;
  pugi::xml_node xml_;
  std::optional<json::Value> json_;
};

/// One parsed file of Tiled's, in XML or JSON as its content shows.
class Document {
 public:
  Document(std::string_view content, std::string path);

  /// The top element, which must be of this kind if the file says.
  [[nodiscard]] Element root(std::string_view kind) const;
  [[nodiscard]] const std::string& path() const { return path_; }
  /// "line N" for an offset into the text.
  [[nodiscard]] std::string lineAt(std::size_t offset) const;
  [[nodiscard]] std::string placeOf(json::Value object) const;

 private:
  std::string path_;
  std::string text_;
  pugi::xml_document xml_;
  std::unique_ptr<json::Document> json_;
};

}  // namespace butai::tiled
