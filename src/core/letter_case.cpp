#include "butai/core/internal/letter_case.hpp"

#include <algorithm>

#include "butai/core/internal/file_times.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"

namespace butai {

SpellingIndex::SpellingIndex(const FileSource& files, std::function<bool(const std::string&)> isRight)
    : source_{.names =
                  [&files](const std::string& folder) {
                    std::vector<std::string> names = files.list(folder);
                    for (std::string& name : files.listFolders(folder)) names.push_back(std::move(name));
                    return names;
                  },
              .isRight = std::move(isRight)} {}

std::string SpellingIndex::spelling(std::string_view path) const {
  constexpr std::size_t kLongestPath = 4096;
  if (path.size() > kLongestPath) return std::string(path);
  const std::string asked = path::normalized(path);
  std::string found = asked;
  std::vector<std::string> doubtful;  // The innermost comes first.
  for (; !(source_.isRight && source_.isRight(found)); found = path::folder(found)) {
    const std::string_view name = path::fileName(found);
    if (name.empty() || name == "..") break;
    doubtful.emplace_back(name);
  }
  for (; !doubtful.empty(); doubtful.pop_back()) {
    const std::optional<std::string> name = nameIn(found, doubtful.back());
    if (!name && doubtful.size() == 1) return std::string(path);
    // A source may list its files and not its folders.
    found = path::join(found, name.value_or(doubtful.back()));
  }
  return found == asked ? std::string(path) : found;
}

std::optional<std::string> SpellingIndex::nameIn(const std::string& folder, const std::string& name) const {
  const auto changed = source_.changed ? source_.changed(folder) : std::nullopt;
  if (source_.changed && !changed) return std::nullopt;

  const std::scoped_lock lock(mutex_);
  Listing& listing = listings_[folder];
  if (!listing.current || listing.changed != changed) {
    Listing fresh{.changed = changed, .current = !changed || !isWithinOneTick(*changed)};
    for (const std::string& each : source_.names(folder)) fresh.byLowerCase.emplace(lowerAscii(each), each);
    listing = std::move(fresh);
  }
  const auto [first, end] = listing.byLowerCase.equal_range(lowerAscii(name));
  if (first == end) return std::nullopt;
  return std::any_of(first, end, [&](const auto& each) { return each.second == name; }) ? name : first->second;
}

Result<Bytes> readInAnyCase(const FileSource& files, std::string_view path) {
  Result<Bytes> content = files.read(path);
  if (content || content.error().code != ErrorCode::NotFound) return content;
  const std::string spelt = files.spelling(path);
  if (spelt != path) content = files.read(spelt);
  return content;
}

}  // namespace butai
