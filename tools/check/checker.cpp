#include "check/checker.hpp"

#include "butai/core/path.hpp"

namespace butai::tool {
namespace {

std::string_view problemKindOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::NotFound:
      return "missing-file";
    case ErrorCode::ReadFailed:
      return "unreadable";
    case ErrorCode::Unsupported:
      return "unsupported";
    case ErrorCode::LimitExceeded:
      return "limit";
    case ErrorCode::UnknownName:
      return "unknown-name";
    default:
      return "malformed";
  }
}

}  // namespace

void Checker::add(Problem problem) {
  if (problem.kind.empty()) problem.kind = problemKindOf(problem.detail.code);
  if (messages_.insert(problem.detail.message()).second) problems_.push_back(std::move(problem));
}

bool Checker::firstVisit(const std::string& path) { return visited_.insert(path::absolute(path)).second; }

Image Checker::picture(const std::string& path, const std::string& user, const std::string& place) {
  Result<Image> image = Image::load(path, files);
  if (image || image.error().code != ErrorCode::NotFound) firstVisit(path);
  if (image) return std::move(*image);
  error({.code = image.error().code, .file = user, .place = place, .cause = image.error().message()});
  return {};
}

void Checker::reportLetterCase(const std::string& user) {
  const std::string folder = path::folder(user);
  for (const auto& [asked, found] : std::exchange(files.misspelt, {})) {
    add({Severity::Warning,
         "letter-case",
         {.code = ErrorCode::NotFound,
          .file = user,
          .cause = '"' + path::relative(folder, asked) + "\" is \"" + path::relative(folder, found) +
                   "\" on disk; Butai finds it, but for other programs that letter case works only on Windows",
          .remedy = "rename the file, or mend the path"}});
  }
}

}  // namespace butai::tool
