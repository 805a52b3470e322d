#include "butai/xml/internal/document.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"

namespace butai::xml {
namespace {

/// Turns rising offsets into line numbers in one pass over the text.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  std::size_t lineAt(std::ptrdiff_t offset) {
    for (; std::cmp_less(at_, offset) && at_ < text_.size(); ++at_) line_ += text_[at_] == '\n' ? 1 : 0;
    return line_;
  }

 private:
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

/// Stops at the first element that is nested too deeply for readers that recurse.
struct DepthCheck : pugi::xml_tree_walker {
  pugi::xml_node tooDeep;

  bool for_each(pugi::xml_node& node) override {
    if (node.type() == pugi::node_element && static_cast<std::size_t>(depth()) >= limits::kNesting) tooDeep = node;
    return tooDeep.empty();
  }
};

Element elementOf(const pugi::xml_node& node, LineCounter& lines) {
  Element element{.name = node.name(), .line = lines.lineAt(node.offset_debug())};
  for (const pugi::xml_attribute& each : node.attributes()) element.attributes.emplace_back(each.name(), each.value());
  for (const pugi::xml_node& child : node) {
    if (child.type() == pugi::node_element) {
      element.children.push_back(elementOf(child, lines));
    } else {
      element.text += child.value();
    }
  }
  return element;
}

}  // namespace

void Element::fail(std::string cause, ErrorCode code, std::string remedy) const {
  throw Failure({code, {}, fmt::format("line {}", line), std::move(cause), std::move(remedy)});
}

void load(pugi::xml_document& tree, std::string_view text) {
  const auto placeOf = [text](std::ptrdiff_t offset) { return Element{.line = LineCounter(text).lineAt(offset)}; };
  const pugi::xml_parse_result result = tree.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (!result) {
    const bool atEnd = text.find('<', static_cast<std::size_t>(result.offset) + 1) == std::string_view::npos;
    placeOf(result.offset)
        .fail("not valid XML: " + lowerAscii(result.description()), ErrorCode::Malformed,
              atEnd ? "the file may be cut off" : "");
  }
  if (DepthCheck check; !tree.traverse(check)) {
    placeOf(check.tooDeep.offset_debug())
        .fail(fmt::format("XML nested deeper than the limit of {}", limits::kNesting), ErrorCode::LimitExceeded);
  }
}

Element parse(std::string_view text) {
  pugi::xml_document tree;
  load(tree, text);
  LineCounter lines(text);
  return elementOf(tree.document_element(), lines);
}

}  // namespace butai::xml
