#include "tiled/element.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "butai/core/files.hpp"
#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "butai/xml/internal/document.hpp"
#include "tiled/spelling.hpp"

namespace butai::tiled {
namespace {

/// Old map editors wrote ISO-8859-1, and said so in the XML declaration.
std::string textOfDocument(std::string_view content, std::string_view path) {
  const std::string_view declaration = content.starts_with("<?xml") ? content.substr(0, content.find('>')) : "";
  if (lowerAscii(declaration).find("iso-8859-1") == std::string::npos) return decodedText(content, path);
  return pugi::as_utf8(std::wstring(asBytes(content).begin(), asBytes(content).end()));
}

}  // namespace

Document::Document(std::string_view content, std::string path)
    : path_(std::move(path)), text_(textOfDocument(content, path_)) {
  if (trimmed(text_).empty()) throw Failure({.file = path_, .cause = "the file is empty"});
  if (json::looksLikeObject(text_)) {
    json_ = std::make_unique<json::Document>(text_, path_);
  } else if (trimmed(text_).starts_with('<')) {
    valueOrThrow(guarded(path_, [this] { xml::load(xml_, text_); }));
  } else {
    throw Failure({.file = path_, .cause = "not a file of Tiled's: it is neither XML nor JSON"});
  }
}

Element Document::root(std::string_view kind) const {
  Element top(*this, xml_.document_element());
  if (json_) top.json_ = json_->root();
  if (top.kind() != kind && (top.isXml() || !top.kind().empty())) {
    top.fail(fmt::format("expected a Tiled {}, found \"{}\"", kind, top.kind()));
  }
  return top;
}

std::string Document::lineAt(std::size_t offset) const {
  return fmt::format("line {}", std::ranges::count(std::string_view(text_).substr(0, offset), '\n') + 1);
}

std::string Document::placeOf(json::Value object) const {
  std::string keys = object.keyPath();
  if (!object.isObject() || object.members().empty()) return keys;
  const std::string line = lineAt(json_->offsetOf(object.members()[0].key));
  return keys.empty() ? line : fmt::format("{}, {}", line, keys);
}

Element::Element(const Element& parent, json::Value value) : document_(parent.document_), json_(value) {
  if (value && !value.isObject()) parent.fail(fmt::format("{} is not an object", value.keyPath()));
}

std::string Element::content() const {
  std::string joined;
  for (const pugi::xml_node part : xml_) {
    if (part.type() == pugi::node_pcdata || part.type() == pugi::node_cdata) joined += part.value();
  }
  return joined;
}

Element Element::child(const char* name) const {
  return json_ ? Element(*this, (*json_)[name]) : Element(*document_, xml_.child(name));
}

std::vector<Element> Element::children(std::string_view xmlName, const char* jsonKey) const {
  std::vector<Element> found;
  if (json_) {
    const json::Value array = (*json_)[jsonKey];
    if (array && !array.isArray()) fail(fmt::format("\"{}\" is not an array", jsonKey));
    for (const json::Value item : array.elements()) found.emplace_back(*this, item);
  }
  for (const pugi::xml_node node : xml_) {
    if (node.type() == pugi::node_element && (xmlName.empty() || xmlName == node.name())) {
      found.emplace_back(*document_, node);
    }
  }
  return found;
}

bool Element::has(const char* key) const {
  return json_ ? static_cast<bool>((*json_)[key]) : !xml_.attribute(key).empty();
}

std::string_view Element::text(const char* key, std::string_view fallback) const {
  if (!has(key)) return fallback;
  if (!json_) return xml_.attribute(key).value();
  if (!(*json_)[key].isText()) fail(fmt::format("\"{}\" is not text", key));
  return (*json_)[key].text();
}

double Element::real(const char* key) const {
  if (json_ && (*json_)[key].isNumber()) return (*json_)[key].real();
  if (json_ && !(*json_)[key].isText()) fail(fmt::format("\"{}\" is not a number", key));
  const std::optional<double> value = parseFinite(text(key));
  if (!value) fail(fmt::format("\"{}\" is \"{}\", which is not a finite number", key, text(key)));
  return *value;
}

float Element::number(const char* key, float fallback) const {
  if (!has(key)) return fallback;
  const double value = real(key);
  if (!(std::abs(value) <= kLargest)) {
    fail(fmt::format("\"{}\" is {}, past the limit of {}", key, value, kLargest), ErrorCode::LimitExceeded);
  }
  return static_cast<float>(value);
}

std::int64_t Element::whole(const char* key, std::optional<std::int64_t> fallback, std::int64_t least,
                            std::int64_t most) const {
  if (!has(key)) {
    if (!fallback) fail(fmt::format("\"{}\" is missing", key));
    return *fallback;
  }
  const double value = real(key);
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
    fail(fmt::format("\"{}\" is {}; it must be a whole number from {} to {}", key, value, least, most));
  }
  return static_cast<std::int64_t>(value);
}

bool Element::flag(const char* key, bool fallback) const {
  if (!has(key)) return fallback;
  if (json_ && (*json_)[key].isFlag()) return (*json_)[key].flag(fallback);
  if (json_ && (*json_)[key].isNumber()) return real(key) != 0;
  const std::optional<bool> value = parseFlag(text(key));
  if (!value) fail(fmt::format("\"{}\" is \"{}\", which is neither true nor false", key, text(key)));
  return *value;
}

std::optional<Color> Element::color(const char* key) const {
  if (text(key).empty()) return std::nullopt;
  const std::optional<Color> value = parseColor(text(key));
  if (!value) fail(fmt::format("\"{}\" is \"{}\", which is not #RRGGBB or #AARRGGBB", key, text(key)));
  return value;
}

std::string Element::resolve(std::string_view relative) const {
  return relative.empty() ? std::string() : path::join(path::folder(document_->path()), relative);
}

int Element::indexAmong(const char* key, std::initializer_list<std::string_view> names) const {
  const std::string name = lowerAscii(trimmed(text(key)));
  if (name.empty()) return 0;
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) {
    fail(fmt::format("\"{}\" is \"{}\"", key, text(key)), ErrorCode::Unsupported,
         fmt::format("known values: {}", fmt::join(names.begin(), names.end(), ", ")));
  }
  return static_cast<int>(found - names.begin());
}

void Element::fail(std::string cause, ErrorCode code, std::string remedy) const {
  std::string place =
      json_ ? document_->placeOf(*json_)
            : document_->lineAt(static_cast<std::size_t>(std::max<std::ptrdiff_t>(xml_.offset_debug(), 0)));
  throw Failure({code, document_->path(), std::move(place), std::move(cause), std::move(remedy)});
}

}  // namespace butai::tiled
