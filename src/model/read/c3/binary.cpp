#include <algorithm>
#include <bit>
#include <map>

#include <fmt/format.h>

#include "butai/core/internal/byte_reader.hpp"
#include "butai/core/limits.hpp"
#include "model/read/c3/file.hpp"
#include "model/read/readers.hpp"

namespace butai::model {
namespace c3 {
namespace {

/// The values of the format.
class Cursor : public ByteReader {
 public:
  Cursor(ByteView file, std::size_t offset, std::string_view section) : ByteReader(file, section) { seek(offset); }

  std::uint32_t integer(std::size_t bytes = 4) { return little(bytes); }
  float number() { return std::bit_cast<float>(integer()); }
  std::string text() { return std::string(asText(take(integer()))); }

  template <class Vector>
  Vector vector() {
    Vector value;
    for (int i = 0; i < Vector::length(); ++i) value[i] = number();
    return value;
  }

  Mat4 matrix() { return {vector<Vec4>(), vector<Vec4>(), vector<Vec4>(), vector<Vec4>()}; }

  /// A count of elements that each take at least `leastBytes`.
  std::uint32_t count(std::size_t leastBytes) {
    const std::uint32_t value = integer();
    if (value > remaining() / leastBytes) fail(fmt::format("the file ends before its {} entries do", value));
    return value;
  }

  template <class Read>
  auto list(std::size_t leastBytes, Read read) {
    std::vector<decltype(read())> elements(count(leastBytes));
    for (auto& element : elements) element = read();
    return elements;
  }
};

enum class Section : std::uint32_t { Nodes = 2, Animation = 3, Materials = 16, Meshes = 34, Skin = 36 };

class BinaryReader {
 public:
  explicit BinaryReader(ByteView content) : content_(content) {}

  File read() {
    readHeader();
    if (file_.version < 3) {
      readOldSections();
    } else {
      if (auto in = open(Section::Meshes, "meshes")) file_.meshes = in->list(12, [&] { return mesh(*in); });
      if (auto in = open(Section::Materials, "materials"))
        file_.materials = in->list(64, [&] { return material(*in); });
      if (auto in = open(Section::Nodes, "nodes")) readNodes(*in, kNone, 0);
      markSkeletons();
    }
    readAnimations();
    return std::move(file_);
  }

 private:
  static constexpr std::size_t kMatrixBytes = 64;

  void readHeader() {
    Cursor in(content_, 4, "header");
    const std::uint32_t major = in.integer(1);
    file_.version = static_cast<int>(in.integer(1));
    if (major != 0 || file_.version == 0) {
      in.fail(fmt::format("version {}.{} is not one of 0.1 to 0.7", major, file_.version), ErrorCode::Unsupported);
    }
    for (std::uint32_t left = in.count(12); left > 0; --left) {
      in.text();
      const auto kind = static_cast<Section>(in.integer());
      offsets_[kind].push_back(in.integer());
    }
  }

  std::optional<Cursor> open(Section kind, std::string_view name) const {
    const auto found = offsets_.find(kind);
    if (found == offsets_.end()) return std::nullopt;
    return Cursor(content_, found->second.front(), name);
  }

  static std::vector<float> numbers(Cursor& in) {
    return in.list(4, [&] { return in.number(); });
  }

  static std::vector<std::uint32_t> indices(Cursor& in) {
    return in.list(2, [&] { return in.integer(2); });
  }

  static std::vector<Bone> bones(Cursor& in) {
    return in.list(4 + kMatrixBytes, [&] { return Bone{in.text(), in.matrix()}; });
  }

  Mesh mesh(Cursor& in) const {
    Mesh result;
    result.attributes = in.list(12, [&] {
      const std::uint32_t components = in.integer();
      in.text();  // Always "GL_FLOAT".
      return Attribute{components, meaningNamed(in.text())};
    });
    result.vertices = numbers(in);
    result.parts = in.list(8, [&] {
      MeshPart part{in.text(), indices(in)};
      if (file_.version >= 6) in.take(24);  // A stored box.
      return part;
    });
    return result;
  }

  static Material material(Cursor& in) {
    Material result{in.text(), in.vector<Vec3>()};
    in.take(44);  // Other colours, opacity and shininess, which cocos2d-x does not draw either.
    result.textures = in.list(36, [&] {
      in.text();
      std::string file = in.text();
      in.take(16);  // Offset and scale, likewise.
      return Texture{std::move(file), in.text(), in.text(), in.text()};
    });
    return result;
  }

  static Use use(Cursor& in) {
    Use result{in.text(), in.text(), bones(in)};
    for (std::uint32_t sets = in.count(4); sets > 0; --sets) in.take(std::size_t{4} * in.count(4));
    return result;
  }

  void readNodes(Cursor& in, Index parent, std::size_t depth) {
    if (depth > limits::kNesting) {
      in.fail(fmt::format("nested deeper than the limit of {}", limits::kNesting), ErrorCode::LimitExceeded);
    }
    for (std::uint32_t left = in.count(13 + kMatrixBytes); left > 0; --left) {
      Node node{in.text(), parent, in.integer(1) != 0, in.matrix(), in.list(16, [&] { return use(in); })};
      readNodes(in, append(file_.nodes, std::move(node)), depth + 1);
    }
  }

  /// In this format a flag anywhere in a tree makes the whole tree a skeleton.
  void markSkeletons() {
    for (std::size_t i = file_.nodes.size(); i-- > 0;) {
      const Node& node = file_.nodes[i];
      if (node.skeleton && node.parent != kNone) file_.nodes[node.parent].skeleton = true;
    }
  }

  Key key(Cursor& in) const {
    Key result{in.number()};
    const std::uint32_t channels = file_.version >= 4 ? in.integer(1) : 7;
    if ((channels & 1U) != 0) result.rotation = in.vector<Vec4>();
    if ((channels & 2U) != 0) result.scale = in.vector<Vec3>();
    if ((channels & 4U) != 0) result.translation = in.vector<Vec3>();
    return result;
  }

  Animation animation(Cursor& in) const {
    const auto track = [&] { return Track{in.text(), in.list(5, [&] { return key(in); })}; };
    return {in.text(), in.number(), in.list(8, track)};
  }

  void readAnimations() {
    if (file_.version >= 5) {
      std::size_t bytesRead = 0;
      for (const std::uint32_t offset : offsets_[Section::Animation]) {
        Cursor in(content_, offset, "animations");
        file_.animations.push_back(animation(in));
        bytesRead += in.offset() - offset;
        if (bytesRead > content_.size()) in.fail("the sections overlap");
      }
    } else if (auto in = open(Section::Animation, "animations")) {
      file_.animations = file_.version < 3 ? std::vector{animation(*in)} : in->list(12, [&] { return animation(*in); });
    }
  }

  void readOldSections() {
    if (auto in = open(Section::Meshes, "mesh")) file_.meshes.push_back(oldMesh(*in));
    const auto skin = open(Section::Skin, "skin");
    if (auto in = open(Section::Materials, "material"); in && (!skin || skin->offset() != in->offset())) {
      file_.materials.push_back({.textures = {{.file = oldTextureName(*in)}}});
    }
    addSoleNode(file_, skin ? oldSkin(*skin) : std::vector<Bone>());
  }

  static Mesh oldMesh(Cursor& in) {
    constexpr std::array kMeanings = {Meaning::Position, Meaning::Color,   Meaning::Uv,
                                      Meaning::Normal,   Meaning::Weights, Meaning::Joints};
    const auto attribute = [&] {
      const std::uint32_t meaning = in.integer();
      return Attribute{in.integer(), meaning < kMeanings.size() ? kMeanings[meaning] : Meaning::Unused};
    };
    return {in.list(8, attribute), numbers(in), {{"", indices(in)}}};
  }

  /// Version 0.2 may put a count before its names. A name's length is followed by letters, and a count by a length.
  std::string oldTextureName(Cursor& in) const {
    if (file_.version == 2 && in.remaining() >= 8) {
      Cursor ahead = in;
      if (ahead.integer() > 0 && ahead.integer() <= std::min<std::size_t>(ahead.remaining(), 0xFFFF)) in.integer();
    }
    return in.text();
  }

  /// Static models have an irregular skin section, so one that cannot be read means a static model, unless the mesh
  /// is weighted: then the file is damaged.
  std::vector<Bone> oldSkin(Cursor in) {
    const auto isWeights = [](const Attribute& attribute) { return attribute.meaning == Meaning::Weights; };
    if (file_.meshes.empty() || std::ranges::none_of(file_.meshes[0].attributes, isWeights)) return {};
    in.text();
    in.take(kMatrixBytes);
    std::vector<Bone> result = bones(in);
    if (result.empty()) return result;

    struct Link {
      std::string id, parent;
      Mat4 transform;
    };
    file_.nodes.push_back({in.text(), kNone, true, in.matrix()});
    std::multimap<std::string, Link> children;
    for (std::uint32_t left = in.count(8 + kMatrixBytes); left > 0; --left) {
      const Link link{in.text(), in.text(), in.matrix()};
      children.emplace(link.parent, link);
    }
    for (Index parent = 0; parent < file_.nodes.size(); ++parent) {
      const auto [first, last] = children.equal_range(file_.nodes[parent].id);
      for (auto at = first; at != last; ++at)
        file_.nodes.push_back({at->second.id, parent, true, at->second.transform});
      children.erase(first, last);
    }
    if (!children.empty()) {
      in.fail(fmt::format("the bone \"{}\" does not lead up to the root", children.begin()->second.id));
    }
    return result;
  }

  ByteView content_;
  std::map<Section, std::vector<std::uint32_t>> offsets_;
  File file_;
};

}  // namespace
}  // namespace c3

Description readC3b(ByteView content) { return c3::convert(c3::BinaryReader(content).read(), "c3b"); }

}  // namespace butai::model
