#pragma once

#include <string>
#include <string_view>

#include "model/validate.hpp"

namespace butai::json {
class Value;
}

/// One reader for each format. They throw Failure, and leave the paths of pictures as the file spells them.
namespace butai::model {

/// The file being read, and where to find those that it names.
struct Source {
  std::string_view path;
  ByteView content;
  const FileSource& files;
};

/// Picks among those below.
[[nodiscard]] Description readAnyFormat(const Source& source);
[[nodiscard]] Description readC3b(ByteView content);
[[nodiscard]] Description readC3t(json::Value root);
[[nodiscard]] Description readGlb(const Source& source);
/// `binary` is the buffer of a GLB file.
[[nodiscard]] Description readGltf(json::Value root, const Source& source, ByteView binary = {});
[[nodiscard]] Description readObj(const Source& source);
[[nodiscard]] Description readFbx(const Source& source);
[[nodiscard]] Description readDirectX(const Source& source);

/// Finds a file that the model names, also where it has moved beside the model or its letter case has changed, as
/// happens to art that is passed between machines. Empty if it is nowhere.
[[nodiscard]] std::string locate(const Source& source, std::string_view named);

/// A string of a format that states no encoding. Bytes that are not UTF-8 become "%XX", so that names stay apart and
/// can be printed.
[[nodiscard]] std::string printable(std::string_view stored);

/// Adds to a list and returns the new element's position.
template <class T>
Index append(std::vector<T>& list, T element) {
  list.push_back(std::move(element));
  return static_cast<Index>(list.size() - 1);
}

/// The position in `list` of the element for `key`, which `make` gives the first time. `known` remembers them.
template <class Map, class T, class Make>
Index appendOnce(Map& known, typename Map::key_type key, std::vector<T>& list, Make make) {
  const auto [entry, added] = known.try_emplace(std::move(key));
  if (added) entry->second = append(list, make());
  return entry->second;
}

}  // namespace butai::model
