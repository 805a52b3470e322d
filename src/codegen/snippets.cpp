#include "codegen/snippets.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <inja/inja.hpp>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"

namespace butai::codegen {

class Snippets::Impl {
 public:
  Impl() {
    environment_.set_search_included_templates_in_files(false);
    environment_.add_callback("render", [this](inja::Arguments& arguments) { return renderCall(arguments); });
    environment_.add_callback("defines", 1, [this](inja::Arguments& arguments) {
      return snippets_.contains(arguments[0]->get<std::string>());
    });
  }

  void add(std::string_view text, const std::string& file) {
    const std::vector<Line> lines = linesOf(text);
    const auto isHeading = [](const Line& line) { return line.word == "Snippet"; };
    auto heading = std::ranges::find_if(lines, isHeading);
    if (heading == lines.end()) throw Failure({.file = file, .cause = "the file has no line //@Snippet NAME"});
    while (heading != lines.end()) {
      const auto next = std::find_if(heading + 1, lines.end(), isHeading);
      std::string body;
      for (auto line = heading + 1; line != next; ++line) body.append(line->text).append("\n");
      body.erase(body.find_last_not_of(" \t\n") + 1);
      Snippet snippet{file, heading->number, inja::Template()};
      snippet.code = blaming(snippet, [&] { return environment_.parse(body); });
      const std::string name = nameIn(*heading, file);
      if (name.ends_with(".tiles")) setsWithTables_.insert(file);
      snippets_.insert_or_assign(name, std::move(snippet));
      heading = next;
    }
  }

  [[nodiscard]] bool takesTileTables(const Region& region) const {
    return std::ranges::all_of(std::array{"", " Image", ".before", ".after"}, [&](const char* suffix) {
      const auto found = snippets_.find(std::string(region.start.word) + suffix);
      return found == snippets_.end() || setsWithTables_.contains(found->second.file);
    });
  }

  [[nodiscard]] bool fills(std::string_view region) const {
    return std::ranges::any_of(snippets_, [region](const auto& entry) {
      return entry.first.substr(0, entry.first.find_first_of(" .")) == region;
    });
  }

  void describe(tiled::Layout layout, ModelFacts facts) {
    constexpr std::string_view kOwnType = "Type ";
    for (const auto& [name, snippet] : snippets_) {
      if (name.starts_with(kOwnType)) layout.yieldClass(name.substr(kOwnType.size()));
    }
    facts.reservedMembers = wordsOf("ReservedMembers");
    facts.reservedFields = wordsOf("ReservedFields");
    model_ = modelOf(layout, facts);
  }

  std::string region(const Line& start, std::string_view file) {
    const std::string name(start.word);
    std::vector<std::string_view> known = {"Define", "Init", "Update", "Draw", "Final", "Load"};
    for (const auto& [key, snippet] : snippets_)
      known.push_back(std::string_view(key).substr(0, key.find_first_of(" .")));
    if (std::ranges::find(known, name) == known.end()) {
      const Error unknown = unknownName("region", name, known);
      start.fail(file, unknown.cause, unknown.remedy);
    }
    const auto part = [this](const std::string& partName, const inja::json& data) {
      const Snippet* snippet = find(partName, data);
      return snippet != nullptr ? render(*snippet, data) + '\n' : std::string();
    };
    std::string text = part(name + ".before", model_);
    inja::json data = {{"layout", model_["layout"]}};
    const inja::json& widgets = model_["widgets"];
    const inja::json& tables = model_["tileTables"];
    for (std::size_t place = 0, table = 0; place <= widgets.size(); ++place) {
      for (; table < tables.size() && tables[table]["place"] == place; ++table) {
        text += part(name + ".tiles", {{"layout", model_["layout"]}, {"tiles", tables[table]}});
      }
      if (place == widgets.size()) break;
      data["widget"] = widgets[place];
      text += part(name, data);
    }
    return text + part(name + ".after", model_);
  }

 private:
  /// Enough for the deepest property, and little enough for the stack.
  static constexpr std::size_t kDeepestCall = 300;

  struct Snippet {
    std::string file;
    int line = 0;
    inja::Template code;
  };

  /// "Define" or "Define Button", however they are spaced.
  static std::string nameIn(const Line& heading, std::string_view file) {
    const std::string_view name = heading.argument.substr(0, heading.argument.find_first_of(" \t"));
    if (name.empty()) heading.fail(file, "the snippet has no name");
    const std::string_view className = trimmed(heading.argument.substr(name.size()));
    return className.empty() ? std::string(name) : fmt::format("{} {}", name, escaped(className));
  }

  template <class Step>
  static std::invoke_result_t<Step> blaming(const Snippet& snippet, Step step) {
    const auto at = [&](std::size_t line, std::string cause) {
      return Failure({.file = snippet.file,
                      .place = fmt::format("line {}", static_cast<std::size_t>(snippet.line) + line),
                      .cause = std::move(cause)});
    };
    try {
      return step();
    } catch (const inja::InjaError& error) {
      throw at(error.location.line, error.message);
    } catch (const inja::json::exception& error) {
      throw at(0, fmt::format("the snippet uses a value of the wrong type: {}", error.what()));
    }
  }

  /// The snippet for the widget's class, or else for its kind, or else for all.
  [[nodiscard]] const Snippet* find(const std::string& name, const inja::json& data) const {
    std::vector<std::string> candidates;
    if (const auto widget = data.find("widget"); widget != data.end()) {
      for (const char* key : {"class", "kind"}) candidates.push_back(name + ' ' + widget->value(key, ""));
    }
    candidates.push_back(name);
    for (const std::string& candidate : candidates) {
      if (const auto found = snippets_.find(candidate); found != snippets_.end()) return &found->second;
    }
    return nullptr;
  }

  std::string render(const Snippet& snippet, const inja::json& data) {
    return blaming(snippet, [&] {
      if (calls_.size() == kDeepestCall) throw inja::RenderError("snippets call each other without end", {0, 0});
      calls_.push_back(&data);
      std::string text = environment_.render(snippet.code, data);
      calls_.pop_back();
      // So that each branch of a snippet that gives a word can stand on a line of its own.
      text.erase(text.find_last_not_of(" \t\n") + 1);
      return text;
    });
  }

  /// `render("Name")` passes on the caller's data, and `render("Name", "key", value, ...)` only what it names.
  std::string renderCall(const inja::Arguments& arguments) {
    if (arguments.size() % 2 == 0) throw inja::RenderError("render takes a name, then keys with values", {0, 0});
    inja::json given;
    for (std::size_t i = 1; i < arguments.size(); i += 2) given[arguments[i]->get<std::string>()] = *arguments[i + 1];
    const inja::json& data = given.is_null() ? *calls_.back() : given;
    const auto name = arguments[0]->get<std::string>();
    const Snippet* snippet = find(name, data);
    if (snippet == nullptr) throw inja::RenderError(fmt::format("no snippet named \"{}\"", name), {0, 0});
    return render(*snippet, data);
  }

  /// The words in the snippet of this name, and in those that add to it as "name ANYTHING".
  Words wordsOf(std::string_view name) {
    Words words;
    for (const auto& [key, snippet] : snippets_) {
      if (key.substr(0, key.find(' ')) != name) continue;
      std::istringstream text(render(snippet, inja::json::object()));
      for (std::string word; text >> word;) words.insert(word);
    }
    return words;
  }

  inja::Environment environment_;
  std::map<std::string, Snippet> snippets_;
  std::set<std::string> setsWithTables_;
  inja::json model_;
  std::vector<const inja::json*> calls_;  // The data of each snippet that is being rendered.
};

Snippets::Snippets() : impl_(std::make_unique<Impl>()) {}
Snippets::~Snippets() = default;

void Snippets::add(std::string_view text, const std::string& file) { impl_->add(text, file); }
bool Snippets::takesTileTables(const std::vector<Region>& regions) const {
  return std::ranges::all_of(regions, [this](const Region& region) { return impl_->takesTileTables(region); });
}
bool Snippets::fills(const Line& start) const { return impl_->fills(start.word); }
void Snippets::describe(const tiled::Layout& layout, ModelFacts facts) { impl_->describe(layout, std::move(facts)); }
std::string Snippets::region(const Line& start, std::string_view file) { return impl_->region(start, file); }

}  // namespace butai::codegen
