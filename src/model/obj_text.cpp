#include "model/obj_text.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include <fmt/format.h>

#include "butai/core/path.hpp"
#include "core/text.hpp"

namespace butai::model {
namespace {

/// Removes and returns the first word.
std::string_view takeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trimmed(text.substr(word.size()));
  return word;
}

/// Text that was copied from a web page has no-break spaces.
std::string withPlainSpaces(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; (at = text.find("\xC2\xA0")) != std::string_view::npos; text.remove_prefix(at + 2)) {
    plain.append(text.substr(0, at)).push_back(' ');
  }
  return plain.append(text);
}

/// Calls `visit(lineNumber, keyword, rest)` for each statement, with continued lines joined.
template <class Visit>
void forEachStatement(ByteView content, Visit visit) {
  const std::string decoded = withPlainSpaces(decodedText(asText(content)));
  std::string_view text = decoded;
  std::string joined;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\x1A'; }) - text.begin());
    const std::string_view line = trimmed(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    if (line.starts_with('#')) continue;
    joined += line;
    if (joined.ends_with('\\') && !text.empty()) {
      joined.back() = ' ';
      continue;
    }
    std::string_view rest = joined;
    const std::string_view keyword = takeWord(rest);
    if (!keyword.empty()) visit(number, keyword, rest);
    joined.clear();
  }
}

bool isDecimal(std::string_view word) {
  const auto digits = [&word] {
    const std::size_t count = std::min(word.find_first_not_of("0123456789"), word.size());
    word.remove_prefix(count);
    return count;
  };
  const auto skip = [&word](std::string_view letters) {
    const bool found = !word.empty() && letters.find(word[0]) != std::string_view::npos;
    if (found) word.remove_prefix(1);
    return found;
  };
  skip("+-");
  std::size_t count = digits();
  if (skip(".")) count += digits();
  if (count > 0 && skip("eE")) {
    skip("+-");
    count = digits();
  }
  return count > 0 && word.empty();
}

class ObjCleaner {
 public:
  explicit ObjCleaner(const Source& source) : source_(source) {}

  CleanObj clean() {
    result_.text = fmt::format("mtllib {}\n", kLibraryName);
    forEachStatement(source_.content, [this](std::size_t line, std::string_view keyword, std::string_view rest) {
      line_ = line;
      statement(keyword, rest);
    });
    if (!hasFaces_) refuse({}, "the file has no faces");
    // A missing library has had its warning, and a file that names none may use materials only as groups.
    if (!libraries_.empty() && result_.warnings.empty()) warnOfUnknownMaterials();
    result_.materials += "# assimp refuses an empty library\n";
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string place() const { return fmt::format("line {}", line_); }

  void warnOfUnknownMaterials() {
    for (const auto& [name, line] : used_) {
      if (defined_.contains(name) || name == "(null)") continue;  // Blender's name for no material.
      line_ = line;
      result_.warnings.push_back({.code = ErrorCode::UnknownName,
                                  .place = place(),
                                  .cause = fmt::format("no material library defines \"{}\"", name),
                                  .remedy = "it is drawn grey"});
    }
  }

  void statement(std::string_view keyword, std::string_view rest) {
    const std::string_view values = trimmed(rest.substr(0, rest.find('#')));
    if (keyword == "v") {
      vector(0, keyword, values);
    } else if (keyword == "vt") {
      vector(1, keyword, values);
    } else if (keyword == "vn") {
      vector(2, keyword, values);
    } else if (keyword == "f") {
      face(values);
    } else if (keyword == "mtllib") {
      libraries(rest);
    } else if ((keyword == "o" || keyword == "g" || keyword == "usemtl") && !rest.empty()) {
      result_.text.append(keyword).append(" ").append(rest).append("\n");
      if (keyword == "usemtl") used_.emplace(rest, line_);
    } else if (keyword.find('\0') != std::string_view::npos) {
      refuse(place(), "this is not text");
    }
  }

  void vector(std::size_t kind, std::string_view keyword, std::string_view values) {
    words_.clear();
    while (!values.empty()) {
      words_.push_back(takeWord(values));
      if (!isDecimal(words_.back())) refuse(place(), fmt::format("\"{:.40}\" is not a number", words_.back()));
    }
    if (words_.size() < (kind == 1 ? 1U : 3U)) refuse(place(), "there are too few numbers");
    // Six numbers are a position and a colour; a fourth is a weight that only curves use.
    words_.resize(kind == 1 ? 2 : (kind == 0 && words_.size() >= 6 ? 6 : 3), "0");
    result_.text += keyword;
    for (std::string_view word : words_) {
      result_.text += word[0] == '-' ? " -" : " ";
      if (word[0] == '-' || word[0] == '+') word.remove_prefix(1);
      result_.text.append(word[0] == '.' ? "0" : "").append(word);
    }
    result_.text += '\n';
    ++counts_[kind];
  }

  void face(std::string_view corners) {
    constexpr std::array<std::string_view, 3> kKinds = {"vertex", "texture coordinate", "normal"};
    result_.text += 'f';
    std::size_t count = 0;
    for (; !corners.empty(); ++count) {
      std::string_view corner = takeWord(corners);
      while (corner.size() > 1 && corner.ends_with('/')) corner.remove_suffix(1);
      result_.text.append(" ").append(corner);
      for (std::size_t kind = 0; !corner.empty(); ++kind) {
        const std::string_view field = corner.substr(0, corner.find('/'));
        corner.remove_prefix(std::min(field.size() + 1, corner.size()));
        if (field.empty() && kind == 1) continue;
        std::int32_t index = 0;
        const char* end = field.data() + field.size();
        if (kind > 2 || std::from_chars(field.data(), field.data() + field.size(), index).ptr != end || index == 0) {
          refuse(place(), fmt::format("\"{:.40}\" is not the number of a vertex", field));
        }
        if (std::abs(std::int64_t{index}) > counts_[kind]) {
          refuse(place(), fmt::format("there is no {} {}: only {} come before", kKinds[kind], index, counts_[kind]));
        }
      }
    }
    if (count < 3) refuse(place(), "a face needs three corners");
    result_.text += '\n';
    hasFaces_ = true;
  }

  /// The statement is one name with spaces in it, or several names.
  void libraries(std::string_view names) {
    if (names.size() > 2 && names.starts_with('"') && names.ends_with('"')) names = names.substr(1, names.size() - 2);
    if (library(names)) return;
    bool found = false;
    for (std::string_view rest = names; !rest.empty();) found = library(takeWord(rest)) || found;
    // A model is often renamed together with its library.
    if (found || library(std::string(path::stem(source_.path)) + ".mtl")) return;
    result_.warnings.push_back({.code = ErrorCode::NotFound,
                                .place = place(),
                                .cause = fmt::format("the material library \"{}\" is missing", names),
                                .remedy = "put it beside the model"});
  }

  bool library(std::string_view name) {
    const std::string found = locate(source_, name);
    if (found.empty()) return false;
    if (!libraries_.insert(found).second) return true;
    forEachStatement(valueOrThrow(source_.files.read(found)),
                     [this](std::size_t, std::string_view keyword, std::string_view rest) {
                       if (keyword == "newmtl") defined_.emplace(rest);
                       result_.materials.append(keyword).append(" ").append(rest).append("\n");
                     });
    return true;
  }

  const Source& source_;
  CleanObj result_;
  std::size_t line_ = 0;
  std::array<std::int64_t, 3> counts_{};  // Positions, texture coordinates and normals so far.
  bool hasFaces_ = false;
  std::vector<std::string_view> words_;
  std::set<std::string> libraries_;
  std::set<std::string> defined_;
  std::map<std::string, std::size_t> used_;  // Materials, with the line of their first use.
};

}  // namespace

CleanObj cleanObj(const Source& source) { return ObjCleaner(source).clean(); }

}  // namespace butai::model
