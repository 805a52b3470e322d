#include "text/bitmap_font_records.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/byte_reader.hpp"
#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"

namespace butai::text {
namespace {

using TakeRecord = std::function<void(const xml::Element&)>;

/// A number of the binary form, whose lowest byte comes first.
struct BinaryField {
  const char* name;
  std::size_t at;
  std::size_t bytes;
  bool isSigned = false;
};

std::int64_t numberAt(ByteView record, const BinaryField& field) {
  const std::int64_t value = ByteReader(record).littleAt(field.at, field.bytes);
  const std::int64_t range = std::int64_t{1} << (8 * field.bytes);
  return field.isSigned && value >= range / 2 ? value - range : value;
}

xml::Element binaryRecord(const char* name, ByteView record, std::initializer_list<BinaryField> fields) {
  xml::Element element{.name = name};
  for (const BinaryField& field : fields) {
    if (field.at + field.bytes > record.size()) throw Failure({.cause = fmt::format("a \"{}\" is cut short", name)});
    element.attributes.emplace_back(field.name, std::to_string(numberAt(record, field)));
  }
  return element;
}

void readBinaryBlock(std::uint32_t kind, ByteView block, const TakeRecord& take) {
  // The format counts the bits of a flag byte from the highest, and some writers from the lowest.
  const auto withFlag = [&](xml::Element element, const char* name, std::size_t at) {
    element.attributes.emplace_back(name, at < block.size() && (block[at] & 0x81U) != 0 ? "1" : "0");
    return element;
  };
  if (kind == 1) take(withFlag(binaryRecord("info", block, {{"size", 0, 2, true}, {"aa", 6, 1}}), "smooth", 2));
  if (kind == 2) {
    take(withFlag(binaryRecord("common", block, {{"lineHeight", 0, 2}, {"base", 2, 2, true}, {"alphaChnl", 11, 1}}),
                  "packed", 10));
  }
  for (std::size_t at = 0, id = 0; kind == 3 && at < block.size(); ++id) {
    const std::string_view rest = asText(block.subspan(at));
    const std::string_view name = rest.substr(0, rest.find('\0'));
    take({.name = "page", .attributes = {{"id", std::to_string(id)}, {"file", decodedText(name)}}});
    at += name.size() + 1;
  }
  for (std::size_t at = 0; kind == 4 && at < block.size(); at += 20) {
    take(binaryRecord("char", block.subspan(at),
                      {{"id", 0, 4, true},
                       {"x", 4, 2},
                       {"y", 6, 2},
                       {"width", 8, 2},
                       {"height", 10, 2},
                       {"xoffset", 12, 2, true},
                       {"yoffset", 14, 2, true},
                       {"xadvance", 16, 2, true},
                       {"page", 18, 1},
                       {"chnl", 19, 1}}));
  }
  for (std::size_t at = 0; kind == 5 && at < block.size(); at += 10) {
    take(binaryRecord("kerning", block.subspan(at),
                      {{"first", 0, 4, true}, {"second", 4, 4, true}, {"amount", 8, 2, true}}));
  }
}

void readBinaryFont(ByteView content, const TakeRecord& take) {
  if (content.size() > 3 && content[3] != 3) {
    throw Failure({.code = ErrorCode::Unsupported,
                   .cause = fmt::format("version {} of BMFont's binary form", content[3]),
                   .remedy = "export it again, as version 3 or as text"});
  }
  ByteReader in(content);
  for (in.take(4); in.remaining() > 0;) {
    const std::uint32_t kind = in.little(1);
    const std::uint32_t length = in.little();
    if (length > in.remaining()) in.fail("a block reaches past the end; the file may be cut off");
    readBinaryBlock(kind, in.take(length), take);
  }
}

/// A word, and then pairs such as `x=2` and `file="a b.png"`.
xml::Element recordOfLine(std::string_view line, std::size_t number) {
  constexpr std::string_view kBlanks = " \t";
  const auto cut = [&line](std::size_t length, std::size_t skipped = 0) {
    const std::string_view part = line.substr(0, length);
    line = trimmed(line.substr(std::min(part.size() + skipped, line.size())));
    return part;
  };
  xml::Element element{.name = std::string(cut(line.find_first_of(kBlanks))), .line = number};
  while (line.find('=') != std::string_view::npos) {
    std::string_view key = trimmed(cut(line.find('='), 1));
    key.remove_prefix(key.find_last_of(kBlanks) + 1);
    if (!line.starts_with('"')) {
      element.attributes.emplace_back(key, cut(line.find_first_of(kBlanks)));
      continue;
    }
    // Nothing is escaped, and some tools write letter=""".
    const std::size_t end = line.find('"', line.starts_with(R"(""")") ? 2 : 1);
    element.attributes.emplace_back(key, cut(end, 1).substr(1));
  }
  return element;
}

void readXmlFont(const xml::Element& element, const TakeRecord& take) {
  take(element);
  for (const xml::Element& child : element.children) readXmlFont(child, take);
}

/// BMFont writes the typeface's name in the system's code page, whatever the rest is in. Nothing needs that name.
std::string withoutFaceName(std::string_view content) {
  constexpr std::string_view kKey = "face=\"";
  std::string text(content);
  if (const std::size_t key = text.find(kKey); key != std::string::npos) {
    const std::size_t name = key + kKey.size();
    text.erase(name, text.find_first_of("\"\r\n", name) - name);
  }
  return text;
}

}  // namespace

void forEachFontRecord(ByteView content, const TakeRecord& take) {
  if (asText(content).starts_with("BMF")) return readBinaryFont(content, take);
  const std::string text = decodedText(withoutFaceName(asText(content)));
  if (trimmed(text).starts_with('<')) return readXmlFont(xml::parse(text), take);
  std::size_t number = 0;
  for (std::string_view rest = text; !rest.empty();) take(recordOfLine(trimmed(takeLine(rest)), ++number));
}

}  // namespace butai::text
