#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "butai/image/image.hpp"
#include "butai/strings/string_table.hpp"
#include "check/caseless_files.hpp"

namespace butai {
class Rig;
namespace tiled {
class Properties;
}
}  // namespace butai

namespace butai::tool {

enum class Severity : std::uint8_t { Warning, Error };

struct Problem {
  Severity severity = Severity::Error;
  std::string_view kind;  ///< A word for scripts, such as "missing-file".
  Error detail;
};

/// A key of the string tables, and the object of a map that names it.
struct UsedKey {
  std::string key;
  std::string file;
  std::string place;
};

/// Gathers the problems of some files, each problem once.
class Checker {
 public:
  explicit Checker(const std::string& folder) : files(folder), root(folder) {}

  /// With no `kind`, it follows from the error's code.
  void error(Error detail, std::string_view kind = {}) { add({Severity::Error, kind, std::move(detail)}); }
  void warning(Error detail, std::string_view kind = {}) { add({Severity::Warning, kind, std::move(detail)}); }

  /// Whether there is a value. If not, the failure is an error.
  template <class T>
  bool passes(const Result<T>& result) {
    if (!result) error(result.error());
    return result.has_value();
  }

  /// Decodes a picture that `user` names at `place`. It is empty after an error.
  Image picture(const std::string& path, const std::string& user, const std::string& place);

  /// Reports the paths that were read in the wrong letter case since the last call, as `user`'s.
  void reportLetterCase(const std::string& user);

  /// True the first time that it is asked about a file.
  bool firstVisit(const std::string& path);

  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  [[nodiscard]] std::size_t filesVisited() const { return visited_.size(); }

  CaselessFiles files;
  std::string root;
  std::map<std::string, std::vector<std::string>> atlasesByFolder;
  std::vector<StringTable> stringTables;
  std::vector<UsedKey> usedKeys;
  bool hasAllStringTables = true;  ///< Not if one is broken, or only one file is checked.

 private:
  void add(Problem problem);

  std::vector<Problem> problems_;
  std::set<std::string> messages_;
  std::set<std::string> visited_;
};

void checkRig(Checker& checker, const std::string& path);
void checkClipping(Checker& checker, const Rig& rig);
void checkAtlas(Checker& checker, const std::string& path);
void checkSheet(Checker& checker, const std::string& path);
void checkBitmapFont(Checker& checker, const std::string& path);
void checkMap(Checker& checker, const std::string& path);
void checkWorld(Checker& checker, const std::string& path);
void checkTileset(Checker& checker, const std::string& path);
void checkStringTable(Checker& checker, const std::string& path);
void noteStringKeys(Checker& checker, const tiled::Properties& properties, const std::string& user,
                    const std::string& place);
/// Compares the tables and the keys that the two above have gathered.
void checkStringsTogether(Checker& checker);

}  // namespace butai::tool
