#include "butai/json/internal/reader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/json/internal/syntax_error.hpp"

namespace butai::json {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
/// Builds the tree, and stops the recursive parser before it can exhaust the stack.
struct DepthLimitedBuilder {
  rapidjson::Document& tree;
  std::size_t depth = 0;

  bool Null() { return tree.Null(); }
  bool Bool(bool value) { return tree.Bool(value); }
  bool Int(int value) { return tree.Int(value); }
  bool Uint(unsigned value) { return tree.Uint(value); }
  bool Int64(std::int64_t value) { return tree.Int64(value); }
  bool Uint64(std::uint64_t value) { return tree.Uint64(value); }
  bool Double(double value) { return tree.Double(value); }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool copy) { return tree.RawNumber(text, size, copy); }
  bool String(const char* text, rapidjson::SizeType size, bool copy) { return tree.String(text, size, copy); }
  bool Key(const char* text, rapidjson::SizeType size, bool copy) { return tree.Key(text, size, copy); }
  bool StartObject() { return ++depth <= limits::kNesting && tree.StartObject(); }
  bool StartArray() { return ++depth <= limits::kNesting && tree.StartArray(); }
  bool EndObject(rapidjson::SizeType count) {
    --depth;
    return tree.EndObject(count);
  }
  bool EndArray(rapidjson::SizeType count) {
    --depth;
    return tree.EndArray(count);
  }
};
// NOLINTEND(readability-identifier-naming)

void appendKey(std::string& path, std::string_view key) { path.append(path.empty() ? "" : ".").append(key); }

bool findPath(const rapidjson::Value& from, const rapidjson::Value* wanted, std::string& path) {
  if (&from == wanted) return true;
  const std::size_t length = path.size();
  if (from.IsArray()) {
    for (rapidjson::SizeType i = 0; i < from.Size(); ++i) {
      if (&from[i] != wanted && !from[i].IsArray() && !from[i].IsObject()) continue;
      path += fmt::format("[{}]", i);
      if (findPath(from[i], wanted, path)) return true;
      path.resize(length);
    }
  } else if (from.IsObject()) {
    for (auto member = from.MemberBegin(); member != from.MemberEnd(); ++member) {
      appendKey(path, {member->name.GetString(), member->name.GetStringLength()});
      if (findPath(member->value, wanted, path)) return true;
      path.resize(length);
    }
  }
  return false;
}

}  // namespace

Error syntaxError(const rapidjson::ParseResult& result, std::string_view text, std::string_view file) {
  const std::string_view before = text.substr(0, result.Offset());
  Error error{.file = std::string(file),
              .place = fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                                   before.size() - (before.rfind('\n') + 1) + 1)};
  if (result.Code() == rapidjson::kParseErrorTermination) {
    error.code = ErrorCode::LimitExceeded;
    error.cause = fmt::format("JSON nested deeper than the limit of {}", limits::kNesting);
  } else if (result.Code() != rapidjson::kParseErrorDocumentEmpty && before.size() == text.size()) {
    error.cause = "the JSON ends early";
    error.remedy = "the file may be cut off";
  } else {
    std::string_view reason = rapidjson::GetParseError_En(result.Code());
    if (reason.ends_with('.')) reason.remove_suffix(1);
    error.cause = "not valid JSON: " + lowerAscii(reason);
  }
  return error;
}

Document::Document(std::string_view content, std::string_view file) : file_(file), text_(decodedText(content, file)) {
  constexpr unsigned kFlags =
      rapidjson::kParseInsituFlag | rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  rapidjson::ParseResult result;
  auto parse = [&](rapidjson::Document& tree) {
    DepthLimitedBuilder builder{tree};
    rapidjson::InsituStringStream stream(text_.data());
    result = rapidjson::Reader().Parse<kFlags>(stream, builder);
    return !result.IsError();
  };
  tree_.Populate(parse);
  if (result.IsError()) throw Failure(syntaxError(result, uncheckedText(content), file));
}

std::string Value::keyPath() const {
  std::string path;
  findPath(document_->tree_, value_ != nullptr ? value_ : parent_, path);
  if (value_ == nullptr) appendKey(path, key_);
  return path;
}

void Value::fail(std::string cause, ErrorCode code, std::string remedy) const {
  throw Failure({code, document_->file_, keyPath(), std::move(cause), std::move(remedy)});
}

void Value::expected(std::string_view kind) const {
  if (!*this) fail(fmt::format("missing; {} is required", kind));
  const char* found = isObject()   ? "an object"
                      : isArray()  ? "an array"
                      : isText()   ? "text"
                      : isNumber() ? "a number"
                                   : "true or false";
  fail(fmt::format("expected {}, found {}", kind, found));
}

std::int32_t Value::integerFromReal() const {
  const double wide = real();
  if (wide != std::floor(wide) || std::abs(wide) > std::numeric_limits<std::int32_t>::max()) {
    fail(fmt::format("expected a whole number of 32 bits, found {}", fmt::to_string(wide)));
  }
  return static_cast<std::int32_t>(wide);
}

bool looksLikeObject(std::string_view content) {
  if (content.starts_with('{')) return true;
  const std::string start = uncheckedText(content.substr(0, std::size_t{1} << 20U));
  for (content = trimmed(start); content.starts_with("//") || content.starts_with("/*");) {
    const std::string_view closer = content[1] == '/' ? "\n" : "*/";
    const std::size_t end = content.find(closer, 2);
    if (end == std::string_view::npos) return false;
    content = trimmed(content.substr(end + closer.size()));
  }
  return content.starts_with('{');
}

bool mentionsKey(std::string_view text, std::string_view key, std::string_view valueStart) {
  const std::string quoted = fmt::format("\"{}\"", key);
  for (std::size_t at = text.find(quoted); at != std::string_view::npos; at = text.find(quoted, at + 1)) {
    const std::string_view rest = trimmed(text.substr(at + quoted.size(), 256));
    if (rest.starts_with(':') && trimmed(rest.substr(1)).starts_with(valueStart)) return true;
  }
  return false;
}

}  // namespace butai::json
