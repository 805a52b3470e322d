#include "butai/text/markup.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"
#include "text/markup_escapes.hpp"
#include "text/markup_tags.hpp"
#include "text/unicode.hpp"

namespace butai {
namespace text {
namespace {

constexpr std::size_t kMostMistakes = 16;
constexpr char32_t kIconCharacter = 0xFFFC;

/// Each `read` function either takes what it reads and returns true, or notes the mistake and takes nothing, so that
/// it shows as text.
class MarkupReader {
 public:
  MarkupReader(std::string_view source, StyledText& out) : source_(source), out_(&out) {}

  void readPlain() {
    while (at_ < source_.size()) addCharacter(at_);
  }

  void readUpTo(std::size_t end) {
    while (at_ < end) {
      if (source_[at_] == '[' && readTag(end)) continue;
      if (source_[at_] == '{' && readRuby()) continue;
      const std::size_t begin = at_;
      if (skipEscape()) addCharacter(begin);
    }
  }

  /// A page with nothing on it would only cost a click.
  void dropEmptyLastPage() {
    const std::size_t end = out_->characters.size();
    if (std::erase_if(out_->cues, [end](const Cue& cue) { return cue.kind == Cue::Kind::Page && cue.at == end; }) ==
        0) {
      return;
    }
    out_->characters.pop_back();
    out_->sources.pop_back();
  }

 private:
  using Cue = StyledText::Cue;

  [[nodiscard]] std::string_view rest() const { return source_.substr(at_); }
  [[nodiscard]] std::size_t style() const { return out_->open.empty() ? 0 : out_->open.back().style; }

  /// Steps over the backslash of an escape. False if no character follows from it.
  bool skipEscape() {
    const bool empty = rest().starts_with(kEmptyEscape);
    at_ += empty ? kEmptyEscape.size() : escapeAtStart(rest()) > 0 ? 1 : 0;
    return !empty;
  }

  char32_t take() {
    std::string_view text = rest();
    const char32_t c = takeTextCharacter(text);
    at_ = source_.size() - text.size();
    return c == '\n' && inRuby_ ? U' ' : c;
  }

  void add(char32_t c, std::size_t begin, std::size_t end) {
    out_->characters += c;
    out_->sources.push_back({begin, end, style()});
  }

  void addCharacter(std::size_t begin) {
    const char32_t c = take();
    add(c, begin, at_);
  }

  /// Where the first of some characters, or a bar if they hold one, is found unescaped. `end` if none is.
  [[nodiscard]] std::size_t find(std::string_view wanted, std::size_t from, std::size_t end) const {
    for (; from < end; from += std::max<std::size_t>(escapeAtStart(source_.substr(from)), 1)) {
      if (wanted.find(source_[from]) != std::string_view::npos) return from;
      if (wanted == "|" && barAtStart(source_.substr(from)) > 0) return from;
    }
    return end;
  }

  bool refuse(Error mistake) {
    if (out_->mistakes.size() >= kMostMistakes) return false;
    int line = 1, column = 1;
    for (std::string_view before = source_.substr(0, at_); !before.empty(); ++column) {
      if (takeTextCharacter(before) != '\n') continue;
      ++line;
      column = 0;
    }
    std::string shown;
    std::string_view start = source_;
    for (int count = 0; count < 24 && !start.empty(); ++count)
      shown += utf8Of(std::max(takeTextCharacter(start), U' '));
    mistake.place = fmt::format("line {}, column {} of \"{}{}\"", line, column, shown, start.empty() ? "" : "...");
    out_->mistakes.push_back(std::move(mistake));
    return false;
  }

  bool readTag(std::size_t limit) {
    const std::size_t close = find("[]", at_ + 1, limit);
    if (close == limit || source_[close] != ']') {
      return refuse({.cause = "a tag has no ]", .remedy = "write \\[ for a bracket"});
    }
    const std::string_view inside = source_.substr(at_ + 1, close - at_ - 1);
    const std::size_t equals = std::min(inside.find('='), inside.size());
    const std::string_view name = trimmed(inside.substr(0, equals));
    const std::string_view value = trimmed(inside.substr(std::min(equals + 1, inside.size())));
    const bool done = name.starts_with('/') && value.empty() ? closeTag(name.substr(1))
                      : name.starts_with('@')                ? addEvent(name.substr(1), value)
                                                             : addTag(name, value, close + 1);
    if (done) at_ = std::max(at_, close + 1);
    return done;
  }

  bool addEvent(std::string_view name, std::string_view value) {
    if (name.empty())
      return refuse({.cause = "the game's tag has no name", .remedy = "write [@name] or [@name=value]"});
    out_->cues.push_back({Cue::Kind::Event, out_->characters.size(), 0, unescaped(name), unescaped(value)});
    return true;
  }

  bool addTag(std::string_view name, std::string_view value, std::size_t end) {
    const std::optional<Tag> tag = tagNamed(name);
    if (!tag) return refuse(unknownTag(name));
    if (inRuby_ && (tag == Tag::LineBreak || tag == Tag::Page)) return refuse({.cause = "a line ends within ruby"});
    if (*tag < Tag::Icon ? openTag(*tag, value) : addLoneTag(*tag, value, end)) return true;
    return refuse({.cause = value.empty() ? fmt::format("[{}] needs a value", name)
                                          : fmt::format("[{}] cannot take \"{}\"", name, value),
                   .remedy = fmt::format("write {}", usageOf(*tag))});
  }

  bool openTag(Tag tag, std::string_view value) {
    SpanStyle changed = out_->styles[style()];
    if (!applyTag(tag, unescaped(value), changed, out_->fonts)) return false;
    out_->open.push_back({tag, value, out_->styles.size()});
    out_->styles.push_back(changed);
    return true;
  }

  bool addLoneTag(Tag tag, std::string_view value, std::size_t end) {
    const std::size_t here = out_->characters.size();
    if (tag == Tag::Wait) {
      const std::optional<float> seconds = value.empty() ? 0.0F : secondsIn(unescaped(value));
      if (seconds) out_->cues.push_back({value.empty() ? Cue::Kind::Stop : Cue::Kind::Delay, here, *seconds});
      return seconds.has_value();
    }
    if (value.empty() == (tag == Tag::Icon)) return false;
    if (tag == Tag::Icon) out_->icons.push_back({here, unescaped(value)});
    if (tag == Tag::Page) {
      addPageBreak(end);
    } else {
      add(tag == Tag::Icon ? kIconCharacter : U'\n', at_, end);
    }
    return true;
  }

  /// It takes in a line end on either side, so that it can stand on a line of its own.
  void addPageBreak(std::size_t end) {
    if (!out_->characters.empty()) {
      if (out_->characters.back() != '\n') add('\n', at_, end);
      out_->cues.push_back({Cue::Kind::Page, out_->characters.size()});
    }
    at_ = end;
    if (at_ < source_.size() && take() != '\n') at_ = end;
  }

  bool closeTag(std::string_view name) {
    if (name.starts_with('@') ? closeEvent(unescaped(name.substr(1))) : closeStyle(name)) return true;
    return refuse({.cause = fmt::format("[/{}] closes nothing", name)});
  }

  bool closeEvent(const std::string& name) {
    const auto found = std::find_if(out_->cues.rbegin(), out_->cues.rend(),
                                    [&](const Cue& cue) { return cue.kind == Cue::Kind::Event && cue.name == name; });
    if (found != out_->cues.rend()) found->end = out_->characters.size();
    return found != out_->cues.rend();
  }

  /// Tags may cross, so those that were opened later are applied again without it.
  bool closeStyle(std::string_view name) {
    std::vector<StyledText::OpenTag>& open = out_->open;
    const std::optional<Tag> tag = tagNamed(name);
    std::size_t after = open.size();
    while (after > 0 && !name.empty() && open[after - 1].tag != tag) --after;
    if (after == 0) return false;
    open.erase(open.begin() + static_cast<std::ptrdiff_t>(after - 1));
    for (std::size_t i = after - 1; i < open.size(); ++i) {
      SpanStyle changed = out_->styles[i > 0 ? open[i - 1].style : 0];
      (void)applyTag(open[i].tag, unescaped(open[i].value), changed, out_->fonts);
      open[i].style = out_->styles.size();
      out_->styles.push_back(changed);
    }
    return true;
  }

  bool readRuby() {
    const std::size_t close = find("{}", at_ + 1, source_.size());
    const std::size_t bar = find("|", at_ + 1, close);
    if (close == source_.size() || source_[close] != '}' || bar == close) {
      return refuse({.cause = bar == close ? "ruby has no |" : "ruby has no }",
                     .remedy = "write {base|reading}, or \\{ for a brace"});
    }
    if (find("[", bar, close) < close) return refuse({.cause = "the reading of ruby holds a tag"});
    std::size_t readings = 0;
    for (std::size_t next = bar; next < close; next = find("|", next + 1, close)) ++readings;
    if (const std::size_t letters = readings > 1 ? lettersInBase(bar) : 1; letters != readings) {
      return refuse({.cause = fmt::format("ruby has {} readings for {} letters", readings, letters),
                     .remedy = "give one for each letter, or one for all"});
    }

    const std::size_t first = out_->characters.size();
    inRuby_ = true;
    ++at_;
    readUpTo(bar);
    const std::u32string_view base = std::u32string_view(out_->characters).substr(first);
    if (readings > 1) letters_.find(base);
    for (std::size_t begin = 0, end = 0; at_ < close; begin = end) {
      end = readings > 1 ? letters_.endOf(begin) : base.size();
      readReading({first + begin, first + end, begin > 0}, close);
    }
    inRuby_ = false;
    at_ = close + 1;
    return true;
  }

  /// By a trial reading, which may close the tags that are open here.
  std::size_t lettersInBase(std::size_t bar) {
    StyledText trial{.styles = {SpanStyle()}, .open = out_->open};
    for (StyledText::OpenTag& each : trial.open) each.style = 0;
    MarkupReader reader(source_.substr(at_ + 1, bar - at_ - 1), trial);
    reader.inRuby_ = true;
    reader.readUpTo(reader.source_.size());
    letters_.find(trial.characters);
    std::size_t count = 0;
    for (std::size_t at = 0; at < trial.characters.size(); at = letters_.endOf(at)) ++count;
    return count;
  }

  /// From a bar to the next. Ruby with no base or no reading is nothing.
  void readReading(const StyledText::Ruby& ruby, std::size_t close) {
    at_ += barAtStart(rest());
    const std::size_t before = out_->readings.size();
    for (const std::size_t end = find("|", at_, close); at_ < end;) {
      if (skipEscape()) out_->readings += take();
    }
    if (ruby.begin == ruby.end) out_->readings.resize(before);
    if (out_->readings.size() == before) return;
    out_->readings += U'\n';
    out_->rubies.push_back(ruby);
  }

  std::string_view source_;
  StyledText* out_;
  std::size_t at_ = 0;
  bool inRuby_ = false;
  LetterBreaks letters_;
};

}  // namespace

void StyledText::read(std::string_view utf8, bool markup) {
  const auto clear = [](auto&... lists) { (lists.clear(), ...); };
  clear(characters, sources, fonts, rubies, readings, icons, cues, mistakes);
  styles.assign(1, {});
  sourceSize = utf8.size();
  MarkupReader reader(utf8, *this);
  if (!markup) return reader.readPlain();
  reader.readUpTo(utf8.size());
  reader.dropEmptyLastPage();
  open.clear();
}

}  // namespace text

std::string stripMarkup(std::string_view markup) {
  text::StyledText styled;
  styled.read(markup, true);
  std::string plain;
  auto icon = styled.icons.begin();
  for (std::size_t at = 0; at < styled.characters.size(); ++at) {
    if (icon != styled.icons.end() && icon->at == at) {
      ++icon;
    } else {
      plain += utf8Of(styled.characters[at]);
    }
  }
  return plain;
}

std::vector<Error> checkMarkup(std::string_view markup) {
  text::StyledText styled;
  styled.read(markup, true);
  return std::move(styled.mistakes);
}

}  // namespace butai
