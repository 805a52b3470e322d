// Uniforms, and how they are held against a shader's source. That needs no device, and unlike a linked program, the
// source still has the uniforms that the compiler found no use for.

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "butai/core/internal/text.hpp"
#include "butai/gfx/internal/resources.hpp"
#include "butai/gfx/shader.hpp"

namespace butai {
namespace {

struct DeclaredUniform {
  std::string_view name;
  std::string_view type;
};

bool isGlslLetter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::vector<DeclaredUniform> declaredUniforms(std::string_view source) {
  std::vector<DeclaredUniform> declared;
  while (!source.empty()) {
    if (gfx::takeGlslToken(source) != "uniform") continue;
    std::string_view type;
    int depth = 0;
    for (std::string_view token; !(token = gfx::takeGlslToken(source)).empty() && (token != ";" || depth > 0);) {
      depth += token.find_first_of("([{") == 0 ? 1 : token.find_first_of(")]}") == 0 ? -1 : 0;
      if (depth > 0 || !isGlslLetter(token[0]) || token == "lowp" || token == "mediump" || token == "highp") continue;
      if (type.empty()) {
        type = token;
      } else {
        declared.push_back({token, type});
      }
    }
  }
  return declared;
}

/// How many numbers a vector or a matrix has; 1 for any other type.
std::size_t numbersInType(std::string_view type) {
  const auto digit = [type](std::size_t at) { return static_cast<std::size_t>(std::clamp(type[at] - '0', 1, 4)); };
  if (type.starts_with("mat") && (type.size() == 4 || type.size() == 6)) return digit(3) * digit(type.size() - 1);
  return type.size() >= 4 && type.size() <= 5 && type.substr(type.size() - 4, 3) == "vec" ? digit(type.size() - 1) : 1;
}

bool suitsType(const Uniforms::Value& value, std::string_view type) {
  if (std::holds_alternative<Texture>(value) != (type == "sampler2D")) return false;
  if (const auto* numbers = std::get_if<Uniforms::Numbers>(&value)) return numbers->size() % numbersInType(type) == 0;
  return !type.starts_with("mat") || std::holds_alternative<double>(value);
}

}  // namespace

std::string_view gfx::takeGlslToken(std::string_view& source) {
  while ((source = trimmed(source)).starts_with("//") || source.starts_with("/*")) {
    const std::string_view closer = source[1] == '/' ? "\n" : "*/";
    source.remove_prefix(std::min(std::min(source.find(closer, 2), source.size()) + closer.size(), source.size()));
  }
  const auto word = static_cast<std::size_t>(std::ranges::find_if_not(source, isGlslLetter) - source.begin());
  const std::string_view token = source.substr(0, std::max<std::size_t>(word, 1));
  source.remove_prefix(token.size());
  return token;
}

void Uniforms::set(std::string_view name, Value value) { valueFor(name) = std::move(value); }
void Uniforms::set(std::string_view name, double value) { set(name, Value(value)); }

Uniforms::Value& Uniforms::valueFor(std::string_view name) {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found != entries_.end() ? found->value : entries_.emplace_back(Entry{std::string(name), 0.0}).value;
}

Uniforms::Numbers& Uniforms::emptyNumbersFor(std::string_view name) {
  Value& value = valueFor(name);
  Numbers& numbers = std::holds_alternative<Numbers>(value) ? std::get<Numbers>(value) : value.emplace<Numbers>();
  numbers.clear();  // Its memory stays, for a value that is set in each frame.
  return numbers;
}

void Uniforms::set(std::string_view name, std::span<const Texture> textures) {
  for (std::size_t i = 0; i < textures.size(); ++i) set(fmt::format("{}[{}]", name, i), textures[i]);
}

std::vector<Error> Shader::check(std::span<const Uniforms::Entry> entries) const {
  if (!data_) return {};
  const std::vector<DeclaredUniform> declared = declaredUniforms(data_->source);
  std::vector<Error> errors;
  for (const Uniforms::Entry& entry : entries) {
    const std::string_view name = std::string_view(entry.name).substr(0, entry.name.find_first_of(".["));
    const auto found = std::ranges::find(declared, name, &DeclaredUniform::name);
    if (found == declared.end()) {
      std::vector<std::string_view> names(declared.size());
      std::ranges::transform(declared, names.begin(), &DeclaredUniform::name);
      errors.push_back(unknownName("uniform", name, names));
    } else if (entry.name.find('.') == std::string::npos && !suitsType(entry.value, found->type)) {
      errors.push_back({.code = ErrorCode::InvalidArgument,
                        .cause = fmt::format("the value given to uniform \"{}\" is no {}", entry.name, found->type)});
    }
  }
  for (Error& error : errors) error.file = data_->file.empty() ? "shader" : data_->file;
  return errors;
}

}  // namespace butai
