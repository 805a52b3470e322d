// OBJ is read here rather than through assimp, which passes over damaged lines in silence, gives no line numbers, and
// misreads byte order marks, names with spaces and the options of maps.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "butai/core/internal/number.hpp"
#include "butai/core/internal/text.hpp"
#include "butai/core/path.hpp"
#include "model/read/obj/materials.hpp"
#include "model/read/obj/statements.hpp"
#include "model/read/polygon_mesh.hpp"

namespace butai::model {
namespace obj {
namespace {

class ObjReader {
 public:
  explicit ObjReader(const Source& source) : source_(source) {}

  Description read() {
    model_.format = "OBJ";
    model_.nodes.emplace_back();
    forEachStatement(source_.content, [this](std::size_t line, std::string_view keyword, std::string_view rest) {
      line_ = line;
      statement(keyword, rest);
    });
    if (groups_.empty()) refuse({}, "the file has no faces");
    // A missing library has had its warning, and a file that names none may use materials only as groups.
    const bool expectsMaterials = !libraries_.empty() && model_.warnings.empty();
    std::set<Index> started;
    for (const Group& group : groups_) {
      const std::size_t known = library_.materials.size();
      const Index material = group.material.empty() ? 0 : library_.numberOf(group.material);
      // "(null)" is Blender's name for no material.
      if (expectsMaterials && material >= known && group.material != "(null)") warnOfUnknown(group);
      const Index mesh = append(model_.meshes, meshOf(group, library_.materials[material]));
      // An object's further parts are told apart by their materials.
      const bool isFirst = started.insert(group.node).second;
      model_.parts.push_back({isFirst ? model_.nodes[group.node].name : group.material, group.node, mesh, material});
    }
    for (const PhongMaterial& material : library_.materials) material.addTo(model_);
    model_.pictures = std::move(library_.pictures);
    return std::move(model_);
  }

 private:
  /// The numbers of a corner's position, texture coordinate and normal.
  using CornerNumbers = std::array<Index, 3>;
  /// The faces of one object that have one material. They wait, since its library may be named after them.
  struct Group {
    Index node;
    std::string material;
    std::size_t line;
    std::vector<CornerNumbers> corners = {};
    std::vector<std::size_t> faceEnds = {};
  };

  [[nodiscard]] std::string place() const { return fmt::format("line {}", line_); }

  void warnOfUnknown(const Group& group) {
    model_.warnings.push_back({.code = ErrorCode::UnknownName,
                               .place = fmt::format("line {}", group.line),
                               .cause = fmt::format("no material library defines \"{}\"", group.material),
                               .remedy = "it is drawn grey"});
  }

  void statement(std::string_view keyword, std::string_view rest) {
    const std::string_view values = trimmed(rest.substr(0, rest.find('#')));
    if (keyword == "v" || keyword == "vt" || keyword == "vn") {
      addVector(keyword == "v" ? 0 : (keyword == "vt" ? 1 : 2), values);
    } else if (keyword == "f") {
      addFace(values);
    } else if (keyword == "mtllib") {
      addLibraries(rest);
    } else if ((keyword == "o" || keyword == "g") && !rest.empty()) {
      enterObject(rest);
    } else if (keyword == "usemtl" && !rest.empty()) {
      material_ = rest;
      materialLine_ = line_;
      group_ = kNone;
    } else if (keyword.find('\0') != std::string_view::npos) {
      refuse(place(), "this is not text");
    }
  }

  void enterObject(std::string_view name) {
    node_ = appendOnce(nodeNumbers_, std::string(name), model_.nodes, [&] {
      budget_.spend(sizeof(Node));
      return Node{.name = std::string(name), .parent = 0};
    });
    group_ = kNone;
  }

  void addVector(std::size_t kind, std::string_view values) {
    std::array<float, 6> numbers{};
    std::size_t count = 0;
    for (; !values.empty(); ++count) {
      const std::string_view word = takeWord(values);
      const std::optional<float> number = numberIn(word);
      if (!number) refuse(place(), fmt::format("\"{:.40}\" is not a number", word));
      if (count < numbers.size()) numbers[count] = *number;
    }
    if (count < (kind == 1 ? 1U : 3U)) refuse(place(), "there are too few numbers");
    vectors_[kind].emplace_back(numbers[0], numbers[1], numbers[2]);
    // Six numbers are a position and a colour; a fourth is a weight that only curves use.
    if (kind == 0) colors_.push_back((count >= 6 ? Color{numbers[3], numbers[4], numbers[5]} : Color{}).bytes());
  }

  CornerNumbers cornerOf(std::string_view word) {
    constexpr std::array<std::string_view, 3> kKinds = {"vertex", "texture coordinate", "normal"};
    CornerNumbers corner = {kNone, kNone, kNone};
    while (word.size() > 1 && word.ends_with('/')) word.remove_suffix(1);
    for (std::size_t kind = 0; !word.empty(); ++kind) {
      const std::string_view field = word.substr(0, word.find('/'));
      word.remove_prefix(std::min(field.size() + 1, word.size()));
      if (field.empty() && kind == 1) continue;
      const std::int32_t index = parseNumber<std::int32_t>(field).value_or(0);
      if (kind > 2 || index == 0) {
        refuse(place(), fmt::format("\"{:.40}\" is not the number of a vertex", field));
      }
      const auto count = static_cast<std::int64_t>(vectors_[kind].size());
      if (std::abs(std::int64_t{index}) > count) {
        refuse(place(), fmt::format("there is no {} {}: only {} come before", kKinds[kind], index, count));
      }
      corner[kind] = static_cast<Index>(index < 0 ? count + index : index - 1);
    }
    return corner;
  }

  void addFace(std::string_view words) {
    if (node_ == kNone) enterObject("defaultobject");
    if (group_ == kNone) {
      budget_.spend(sizeof(Group) + material_.size() + model_.nodes[node_].name.size());
      group_ = appendOnce(groupNumbers_, {node_, material_}, groups_,
                          [this] { return Group{node_, material_, materialLine_}; });
    }
    Group& group = groups_[group_];
    const std::size_t before = group.corners.size();
    while (!words.empty()) group.corners.push_back(cornerOf(takeWord(words)));
    if (group.corners.size() - before < 3) refuse(place(), "a face needs three corners");
    group.faceEnds.push_back(group.corners.size());
  }

  Mesh meshOf(const Group& group, const PhongMaterial& material) {
    PolygonMesh mesh;
    std::vector<Corner> face;
    std::size_t next = 0;
    for (const std::size_t end : group.faceEnds) {
      for (face.clear(); next < end; ++next) {
        const auto [point, uv, normal] = group.corners[next];
        Corner& corner = face.emplace_back(
            Corner{point, vectors_[0][point], normal == kNone ? Vec3(0) : vectors_[2][normal], colors_[point]});
        mesh.hasUvs = mesh.hasUvs || uv != kNone;
        for (std::size_t map = 0; map < kMaps.size(); ++map) {
          corner.uvs[map] = material.placed(map, uv == kNone ? Vec2(0) : Vec2(vectors_[1][uv]));
        }
      }
      mesh.addFace(face, budget_);
    }
    return mesh.mesh();
  }

  /// The statement is one name with spaces in it, or several names.
  void addLibraries(std::string_view names) {
    if (names.size() > 2 && names.starts_with('"') && names.ends_with('"')) names = names.substr(1, names.size() - 2);
    if (addLibrary(names)) return;
    bool found = false;
    for (std::string_view rest = names; !rest.empty();) found = addLibrary(takeWord(rest)) || found;
    // A model is often renamed together with its library.
    if (found || addLibrary(std::string(path::stem(source_.path)) + ".mtl")) return;
    model_.warnings.push_back({.code = ErrorCode::NotFound,
                               .place = place(),
                               .cause = fmt::format("the material library \"{}\" is missing", names),
                               .remedy = "put it beside the model"});
  }

  bool addLibrary(std::string_view name) {
    const std::string found = locate(source_, name);
    if (found.empty()) return false;
    if (!libraries_.insert(found).second) return true;
    valueOrThrow(guarded(found, [&] { library_.read(valueOrThrow(source_.files.read(found))); }));
    return true;
  }

  const Source& source_;
  Description model_;
  NumberBudget budget_;
  MaterialLibrary library_;
  std::set<std::string> libraries_;
  std::array<std::vector<Vec3>, 3> vectors_;  // Positions, texture coordinates and normals.
  std::vector<Rgba8> colors_;
  std::vector<Group> groups_;
  std::map<std::string, Index> nodeNumbers_;
  std::map<std::pair<Index, std::string>, Index> groupNumbers_;

  std::size_t line_ = 0, materialLine_ = 0;
  std::string material_;
  Index node_ = kNone, group_ = kNone;
};

}  // namespace
}  // namespace obj

Description readObj(const Source& source) { return obj::ObjReader(source).read(); }

}  // namespace butai::model
