#include <algorithm>

#include "rig/load/json_reader.hpp"

namespace butai::rig {
namespace {

/// The earliest and latest versions that a file's spellings allow.
struct Evidence {
  Version earliest = k38;
  bool oldSpelling = false;

  void atLeast(Version version) { earliest = std::max(earliest, version); }

  /// `parent` is the key that leads to `value`. Users' own names lead to objects, so those prove little.
  void weigh(std::string_view parent, std::string_view key, const json::Value& value) {
    if (value.isNumber() && (key == "angle" || key == "curve" || key == "rotateMix" || key == "translateMix")) {
      oldSpelling = true;
    }
    if (value.isArray() && (key == "color" || key == "twoColor")) oldSpelling = true;
    if (value.isArray() && (key == "curve" || key == "rgba")) atLeast(k40);
    if (value.isNumber() && (key == "mixRotate" || (parent == "rotate" && key == "value"))) atLeast(k40);
    if (key == "sequence" && (value.isArray() || (value.isObject() && value["count"].isNumber()))) atLeast(k41);
    if ((key == "inherit" && !value.isObject()) || key == "referenceScale") atLeast(k42);
  }

  void search(std::string_view parent, const json::Value& value) {
    if (value.isArray()) {
      for (const json::Value element : value.elements()) search(parent, element);
    } else if (value.isObject()) {
      for (const auto [key, member] : value.members()) {
        weigh(parent, key, member);
        search(key, member);
      }
    }
  }
};

}  // namespace

Version inferVersion(const json::Value& root) {
  if (root["constraints"]) return k43;
  if (root["physics"]) return k42;
  if (root["skins"].isObject()) return k37;
  Evidence evidence;
  evidence.search("", root);
  for (const auto [name, animation] : root["animations"].members()) {
    if (animation["paths"]) return k37;
    if (animation["attachments"]) evidence.atLeast(k41);
  }
  if (evidence.earliest > k38) return evidence.earliest;
  return evidence.oldSpelling ? k38 : k42;
}

}  // namespace butai::rig
