#include "butai/core/path.hpp"

#include <algorithm>
#include <vector>

#include "butai/core/internal/text.hpp"

namespace butai::path {
namespace {

constexpr std::string_view kSeparators = "/\\";

bool isSeparator(char c) { return c == '/' || c == '\\'; }

/// The length of a leading "/", "//" (a network share) or "C:/".
std::size_t rootLength(std::string_view path) {
  if (path.size() >= 3 && path[1] == ':' && isSeparator(path[2])) return 3;
  if (path.empty() || !isSeparator(path[0])) return 0;
  return path.size() > 2 && isSeparator(path[1]) && !isSeparator(path[2]) ? 2 : 1;
}

std::string withSlashes(std::string_view path) {
  std::string text(path);
  std::ranges::replace(text, '\\', '/');
  return text;
}

}  // namespace

std::filesystem::path toNative(std::string_view path) {
  std::string text = withSlashes(path);
#ifdef _WIN32
  try {
    return std::u8string(text.begin(), text.end());
  } catch (const std::system_error&) {
    return {};  // Text that is not UTF-8 names no file.
  }
#else
  return text;
#endif
}

std::string fromNative(const std::filesystem::path& path) {
#ifdef _WIN32
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
#else
  return path.native();
#endif
}

std::string folder(std::string_view path) {
  const std::size_t last = path.find_last_of(kSeparators);
  if (last == std::string_view::npos) return {};
  return withSlashes(path.substr(0, std::max(last, rootLength(path))));
}

std::string_view fileName(std::string_view path) { return path.substr(path.find_last_of(kSeparators) + 1); }

std::string_view stem(std::string_view path) {
  const std::string_view name = fileName(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 ? name : name.substr(0, dot);
}

std::string extension(std::string_view path) { return lowerAscii(fileName(path).substr(stem(path).size())); }

bool isAbsolute(std::string_view path) { return rootLength(path) != 0; }

std::string normalized(std::string_view path) {
  std::string text = withSlashes(path.substr(0, rootLength(path)));
  std::vector<std::string_view> parts;
  for (std::size_t at = text.size(); at < path.size();) {
    const std::size_t end = std::min(path.find_first_of(kSeparators, at), path.size());
    const std::string_view part = path.substr(at, end - at);
    at = end + 1;
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  for (std::size_t i = 0; i < parts.size(); ++i) text.append(i == 0 ? "" : "/").append(parts[i]);
  return text;
}

std::string join(std::string_view folder, std::string_view relative) {
  if (folder.empty() || isAbsolute(relative)) return normalized(relative);
  return normalized(std::string(folder).append(isSeparator(folder.back()) ? "" : "/").append(relative));
}

std::string absolute(std::string_view path) {
  std::error_code problem;
#ifdef _WIN32
  if (rootLength(path) == 1) {
    return normalized(fromNative(std::filesystem::current_path(problem).root_name()).append(path));  // On this drive.
  }
#endif
  return isAbsolute(path) ? normalized(path) : join(fromNative(std::filesystem::current_path(problem)), path);
}

std::string relative(std::string_view folder, std::string_view path) {
  const std::string whole = absolute(path);
  const std::filesystem::path way = toNative(whole).lexically_relative(toNative(absolute(folder)));
  return way.empty() ? whole : fromNative(way);
}

}  // namespace butai::path
