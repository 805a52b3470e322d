#include "saves/store_format.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>

#include "butai/core/internal/failure.hpp"
#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/limits.hpp"
#include "butai/json/internal/syntax_error.hpp"

namespace butai::saves {
namespace {

constexpr int kStoreFormat = 1;

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
/// json::Document would not do, since it rounds numbers as it reads them.
struct ValueBuilder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ValueBuilder> {
  Value root;
  std::vector<Value*> open;
  Value* next = &root;  ///< Where a value goes, outside a list.

  Value& add(Value value) {
    if (!open.empty() && open.back()->kind == Value::Kind::List) next = &open.back()->items.emplace_back();
    return *next = std::move(value);
  }
  /// RapidJSON lets "\udc00" through, which no commit could write.
  static std::string checked(std::string_view text) {
    if (firstNonUtf8Line(text) != 0) throw Failure({.cause = "a \\u escape is half of a surrogate pair"});
    return std::string(text);
  }
  bool add(Value::Kind kind, std::string_view text) {
    add({kind, checked(text)});
    return true;
  }
  bool begin(Value::Kind kind) {
    open.push_back(&add({.kind = kind}));
    return open.size() <= limits::kNesting;
  }
  bool end() {
    open.pop_back();
    return true;
  }

  bool Null() { return add(Value::Kind::Null, ""); }
  bool Bool(bool flag) { return add(Value::Kind::Flag, flag ? "true" : "false"); }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool) { return add(Value::Kind::Number, {text, size}); }
  bool String(const char* text, rapidjson::SizeType size, bool) { return add(Value::Kind::Text, {text, size}); }
  bool StartObject() { return begin(Value::Kind::Object); }
  bool StartArray() { return begin(Value::Kind::List); }
  bool EndObject(rapidjson::SizeType) { return end(); }
  bool EndArray(rapidjson::SizeType) { return end(); }
  bool Key(const char* text, rapidjson::SizeType size, bool) {
    const auto [member, isNew] = open.back()->members.try_emplace(checked({text, size}));
    next = &member->second;
    if (!isNew) throw Failure({.place = root.pathTo(*next), .cause = "this key is there twice"});
    return true;
  }
};
// NOLINTEND(readability-identifier-naming)

Value parseJson(std::string_view content, std::string_view file) {
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag |
                              rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  std::string text = decodedText(content, file);
  ValueBuilder builder;
  rapidjson::InsituStringStream stream(text.data());
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, builder);
  if (result.IsError()) throw Failure(json::syntaxError(result, uncheckedText(content), file));
  return std::move(builder.root);
}

/// Null if it is not there.
Value takeMember(Value& object, const std::string& name) {
  auto taken = object.members.extract(name);
  return taken ? std::move(taken.mapped()) : Value();
}

int takeVersion(Value& root, const std::string& name) {
  const std::optional<int> number = parseNumber<int>(wholeDigits(takeMember(root, name)));
  if (!number || *number < 0) throw Failure({.place = name, .cause = "not a store: a whole number is required here"});
  return *number;
}

class StorePrinter {
 public:
  explicit StorePrinter(const StoreContent& content) : content_(content) {
    out_.SetIndent(' ', 2);
    out_.StartObject();
    printMember("butaiStore", {Value::Kind::Number, std::to_string(kStoreFormat)});
    printMember("version", {Value::Kind::Number, std::to_string(content.version)});
    printMember("time", {Value::Kind::Text, content.time});
    for (const auto& [name, member] : content.unknown.members) printMember(name, member);
    printMember("values", content.values);
    if (!content.thumbnail.empty()) printMember("thumbnail", {Value::Kind::Text, content.thumbnail});
    out_.EndObject();
  }

  [[nodiscard]] std::string text() const { return std::string(buffer_.GetString(), buffer_.GetSize()) + '\n'; }

 private:
  [[noreturn]] void refuse(const Value& value, ErrorCode code, std::string cause) const {
    throw Failure({.code = code, .place = content_.values.pathTo(value), .cause = std::move(cause)});
  }

  void printText(const std::string& text, const Value& owner) {
    if (firstNonUtf8Line(text) != 0) refuse(owner, ErrorCode::InvalidArgument, "cannot save text that is not UTF-8");
    out_.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  }

  void printMember(const std::string& name, const Value& value, std::size_t depth = 1) {
    printText(name, value);
    print(value, depth);
  }

  void print(const Value& value, std::size_t depth) {
    const auto nests = [](const Value& each) { return each.kind >= Value::Kind::List; };
    if (nests(value) && depth >= limits::kNesting) {
      refuse(value, ErrorCode::LimitExceeded, fmt::format("nested deeper than the limit of {}", limits::kNesting));
    }
    if (value.kind == Value::Kind::Null) {
      out_.Null();
    } else if (value.kind == Value::Kind::Text) {
      printText(value.text, value);
    } else if (value.kind == Value::Kind::List) {
      out_.StartArray();
      if (std::ranges::none_of(value.items, nests)) out_.SetFormatOptions(rapidjson::kFormatSingleLineArray);
      for (const Value& item : value.items) print(item, depth + 1);
      out_.EndArray();
      out_.SetFormatOptions(rapidjson::kFormatDefault);
    } else if (value.kind == Value::Kind::Object) {
      out_.StartObject();
      for (const auto& [name, member] : value.members) printMember(name, member, depth + 1);
      out_.EndObject();
    } else {
      out_.RawValue(value.text.data(), value.text.size(), rapidjson::kNumberType);
    }
  }

  const StoreContent& content_;
  rapidjson::StringBuffer buffer_;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> out_{buffer_};
};

}  // namespace

Result<StoreContent> parseStore(std::string_view text, std::string_view file, int latestVersion) {
  return guarded(file, [&] {
    const auto takeKnownVersion = [](Value& from, const std::string& name, int latest) {
      const int version = takeVersion(from, name);
      if (version <= latest) return version;
      throw Failure({.code = ErrorCode::Unsupported,
                     .place = name,
                     .cause = fmt::format("a newer game saved this: it is {}, and this one reads {}", version, latest),
                     .remedy = "update the game"});
    };
    Value root = parseJson(text, file);
    takeKnownVersion(root, "butaiStore", kStoreFormat);
    StoreContent content{.version = takeKnownVersion(root, "version", latestVersion),
                         .time = takeMember(root, "time").text,
                         .values = takeMember(root, "values"),
                         .thumbnail = takeMember(root, "thumbnail").text};
    if (content.values.kind != Value::Kind::Object) {
      throw Failure({.place = "values", .cause = "not a store: an object is required here"});
    }
    content.unknown = std::move(root);
    return content;
  });
}

Result<std::string> storeText(const StoreContent& content, std::string_view file) {
  return guarded(file, [&] {
    std::string text = StorePrinter(content).text();
    if (text.size() <= limits::kFileBytes) return text;
    throw Failure({.code = ErrorCode::LimitExceeded,
                   .cause = fmt::format("larger than the limit of {} MiB", limits::kFileBytes >> 20)});
  });
}

}  // namespace butai::saves
