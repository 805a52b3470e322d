// glTF is read here rather than through assimp, which drops the tangents of cubic keys.

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "butai/core/internal/byte_reader.hpp"
#include "butai/core/path.hpp"
#include "model/read/gltf/buffers.hpp"
#include "model/read/influences.hpp"
#include "model/read/json_values.hpp"

namespace butai::model {
namespace gltf {
namespace {

/// glTF's colour factors are linear.
Color fromLinear(Vec4 linear) {
  const auto encode = [](float v) {
    return v >= 1 ? 1 : v <= 0.0031308F ? std::max(v, 0.0F) * 12.92F : (1.055F * std::pow(v, 1 / 2.4F)) - 0.055F;
  };
  return {encode(linear.r), encode(linear.g), encode(linear.b), std::clamp(linear.a, 0.0F, 1.0F)};
}

Sampling samplingOf(json::Value sampler) {
  constexpr int kNearest = 9728, kNearestMipNearest = 9984, kLinearMipLinear = 9987, kRepeat = 10497, kClamp = 33071;
  constexpr int kMirror = 33648;
  const int minify = sampler["minFilter"].integer(kLinearMipLinear);
  Sampling sampling{.minify = minify % 2 == 0 ? Filter::Nearest : Filter::Linear,
                    .magnify = sampler["magFilter"].integer(0) == kNearest ? Filter::Nearest : Filter::Linear,
                    .repeatX = sampler["wrapS"].integer(kRepeat) != kClamp,
                    .repeatY = sampler["wrapT"].integer(kRepeat) != kClamp,
                    .mirrorX = sampler["wrapS"].integer(kRepeat) == kMirror,
                    .mirrorY = sampler["wrapT"].integer(kRepeat) == kMirror};
  if (minify >= kNearestMipNearest)
    sampling.mipmaps = minify < kNearestMipNearest + 2 ? Filter::Nearest : Filter::Linear;
  return sampling;
}

json::Value baseTextureOf(json::Value material) {
  const json::Value older = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
  return older ? older["diffuseTexture"] : material["pbrMetallicRoughness"]["baseColorTexture"];
}

enum class Mode { Triangles = 4, Strip = 5, Fan = 6 };

std::vector<std::uint32_t> triangulated(std::vector<std::uint32_t> corners, Mode mode) {
  if (mode == Mode::Triangles) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == Mode::Fan) {
      list.insert(list.end(), {corners[0], corners[i + 1], corners[i + 2]});
    } else {
      list.insert(list.end(), {corners[i], corners[i + 1 + (i % 2)], corners[i + 2 - (i % 2)]});
    }
  }
  return list;
}

class Reader {
 public:
  using Value = json::Value;

  Reader(Value root, const Source& source, ByteView binary)
      : root_(root), source_(source), buffers_(root, source, binary) {}

  Description read() {
    checkSupport();
    model_.format = "glTF 2.0";
    model_.metersPerUnit = 1;
    for (const Value material : root_["materials"].elements()) addMaterial(material);
    addNodes();
    for (const Value skin : root_["skins"].elements()) addSkin(skin);
    addScene();
    for (const Value animation : root_["animations"].elements()) addClip(animation);
    return std::move(model_);
  }

 private:
  void checkSupport() const {
    const Value version = root_["asset"]["version"];
    if (!version.isText() || !version.text().starts_with('2')) {
      version.fail("only glTF 2 is read", ErrorCode::Unsupported, "export the model again as glTF 2.0");
    }
    for (const Value extension : root_["extensionsRequired"].elements()) {
      const std::string_view name = extension.text();
      if (name.starts_with("KHR_materials_") || name == "KHR_mesh_quantization" || name == "KHR_texture_transform" ||
          name == "EXT_texture_webp" || name == "KHR_lights_punctual") {
        continue;
      }
      extension.fail(fmt::format("the model needs the extension {}", name), ErrorCode::Unsupported,
                     "export it without compression or other required extensions");
    }
  }

  Index nodeAt(Value reference) const { return indexInto(reference, model_.nodes.size(), "nodes"); }

  Picture pictureAt(Value reference) {
    const Value image = follow(root_, "images", reference);
    Picture picture{.path = fmt::format("{} (image {})", source_.path, reference.integer())};
    if (image["bufferView"]) {
      const ByteView bytes = buffers_.view(image["bufferView"]);
      buffers_.budget().spend(bytes.size() / 4);
      picture.embedded.assign(bytes.begin(), bytes.end());
    } else if (auto data = dataOf(image["uri"])) {
      picture.embedded = std::move(*data);
    } else {
      picture.path = pathOf(image["uri"]);
    }
    return picture;
  }

  TextureUse useOf(Value info) {
    if (!info) return {};
    const Value texture = follow(root_, "textures", info["index"]);
    const Value image = texture["source"] ? texture["source"] : texture["extensions"]["EXT_texture_webp"]["source"];
    if (!image) return {};
    const Value sampler = texture["sampler"];
    const Index picture = appendOnce(pictures_, image.integer(), model_.pictures, [&] { return pictureAt(image); });
    return {picture, samplingOf(sampler ? follow(root_, "samplers", sampler) : sampler)};
  }

  void addMaterial(Value material) {
    const Value older = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    const Value factor = older ? older["diffuseFactor"] : material["pbrMetallicRoughness"]["baseColorFactor"];
    const std::string_view alpha = material["alphaMode"].text("");
    model_.materials.push_back({
        .name = std::string(material["name"].text("")),
        .color = fromLinear(vectorOf(factor, Vec4(1))),
        .texture = useOf(baseTextureOf(material)),
        .normalMap = useOf(material["normalTexture"]),
        .emission = fromLinear(Vec4(vectorOf(material["emissiveFactor"], Vec3(0)), 1)),
        .emissionMap = useOf(material["emissiveTexture"]),
        .alpha = alpha == "BLEND" ? Alpha::Blend : (alpha == "MASK" ? Alpha::Cutout : Alpha::Opaque),
        .cutoff = material["alphaCutoff"].number(0.5F),
        .doubleSided = material["doubleSided"].flag(false),
        .unlit = static_cast<bool>(material["extensions"]["KHR_materials_unlit"]),
    });
  }

  void addNodes() {
    const auto nodes = root_["nodes"].elements();
    model_.nodes.resize(nodes.size());
    for (Index i = 0; i < nodes.size(); ++i) {
      Node& node = model_.nodes[i];
      node.name = nodes[i]["name"].text("");
      const Vec4 turn = vectorOf(nodes[i]["rotation"], Vec4(0, 0, 0, 1));
      node.position = vectorOf(nodes[i]["translation"], Vec3(0));
      node.rotation = Quat(turn.w, turn.x, turn.y, turn.z);
      node.scale = vectorOf(nodes[i]["scale"], Vec3(1));
      if (nodes[i]["matrix"]) node.setTransform(matrixOf(nodes[i]["matrix"]));
      if (nodes[i]["mesh"]) node.morphWeights = morphWeightsOf(nodes[i]);
      for (const Value child : nodes[i]["children"].elements()) {
        if (std::exchange(model_.nodes[nodeAt(child)].parent, i) != kNone) child.fail("this node has two parents");
      }
    }
  }

  std::vector<float> morphWeightsOf(Value node) {
    const Value mesh = follow(root_, "meshes", node["mesh"]);
    std::size_t count = 0;
    for (const Value primitive : mesh["primitives"].elements()) {
      count = std::max(count, primitive["targets"].elements().size());
    }
    // Charged as the parts that these primitives will become.
    buffers_.budget().spend(count + (mesh["primitives"].elements().size() * sizeof(Part)));
    std::vector<float> weights(count);
    const auto stored = (node["weights"] ? node["weights"] : mesh["weights"]).elements();
    for (std::size_t i = 0; i < std::min(count, stored.size()); ++i) weights[i] = stored[i].number();
    return weights;
  }

  void addSkin(Value skin) {
    const Value stored = skin["inverseBindMatrices"];
    const std::vector<float> matrices = stored ? buffers_.numbers<float>(stored, 16) : std::vector<float>();
    if (stored && matrices.size() < skin["joints"].elements().size() * 16)
      stored.fail("there are more joints than matrices");
    std::vector<Joint>& joints = model_.skins.emplace_back().joints;
    for (const Value joint : skin["joints"].elements()) {
      joints.push_back({nodeAt(joint), stored ? glm::make_mat4(&matrices[joints.size() * 16]) : Mat4(1)});
    }
  }

  /// Only the default scene is drawn. The other nodes stay, since joints and channels may name them.
  void addScene() {
    const auto nodes = root_["nodes"].elements();
    const auto scenes = root_["scenes"].elements();
    std::vector<Index> pending;
    if (scenes.empty()) {
      for (Index i = 0; i < nodes.size(); ++i) {
        if (model_.nodes[i].parent == kNone) pending.push_back(i);
      }
    } else {
      const Value scene = root_["scene"] ? follow(root_, "scenes", root_["scene"]) : scenes[0];
      for (const Value node : scene["nodes"].elements()) pending.push_back(nodeAt(node));
    }
    std::vector<bool> seen(nodes.size());
    for (std::size_t next = 0; next < pending.size(); ++next) {
      const Index node = pending[next];
      if (seen[node]) continue;
      seen[node] = true;
      if (nodes[node]["mesh"]) addParts(node, nodes[node]);
      for (const Value child : nodes[node]["children"].elements()) pending.push_back(nodeAt(child));
    }
  }

  void addParts(Index index, Value node) {
    const Value mesh = follow(root_, "meshes", node["mesh"]);
    const auto [entry, added] = primitives_.try_emplace(node["mesh"].integer());
    if (added) entry->second = primitivesOf(mesh);
    for (Part part : entry->second) {
      part.node = index;
      if (node["skin"] && !model_.meshes[part.mesh].influences.empty()) {
        part.skin = indexInto(node["skin"], model_.skins.size(), "skins");
      }
      model_.parts.push_back(std::move(part));
    }
  }

  std::vector<Part> primitivesOf(Value mesh) {
    std::vector<Part> parts;
    for (const Value primitive : mesh["primitives"].elements()) {
      const int mode = primitive["mode"].integer(4);
      if (mode < 0 || mode > 6) primitive["mode"].fail(fmt::format("{} is not a kind of primitive", mode));
      // Points and lines are not drawn.
      if (mode < 4 || !primitive["attributes"]["POSITION"]) continue;
      const Value material = primitive["material"];
      if (!material && plainMaterial_ == kNone) plainMaterial_ = append(model_.materials, Material{});
      Part part{.name = std::string(mesh["name"].text(""))};
      part.material =
          material ? indexInto(material, root_["materials"].elements().size(), "materials") : plainMaterial_;
      part.mesh = append(model_.meshes, meshOf(primitive, static_cast<Mode>(mode), mesh["extras"]));
      parts.push_back(std::move(part));
    }
    return parts;
  }

  /// Empty if there is no accessor. `fill` gives the components past `width`.
  template <class Vector>
  std::vector<Vector> vectors(Value accessor, std::size_t width = Vector::length(), float fill = 0) {
    if (!accessor) return {};
    const std::vector<float> numbers = buffers_.numbers<float>(accessor, width);
    std::vector<Vector> result(numbers.size() / width, Vector(fill));
    for (std::size_t i = 0; i < result.size(); ++i) std::copy_n(&numbers[i * width], width, glm::value_ptr(result[i]));
    return result;
  }

  Mesh meshOf(Value primitive, Mode mode, Value extras) {
    const Value attributes = primitive["attributes"];
    Mesh mesh{vectors<Vec3>(attributes["POSITION"]), vectors<Vec3>(attributes["NORMAL"])};
    const Value material =
        primitive["material"] ? follow(root_, "materials", primitive["material"]) : primitive["material"];
    mesh.uvs = uvsOf(attributes, baseTextureOf(material));
    for (const auto& [map, uvs] : {std::pair(material["normalTexture"], &mesh.normalMapUvs),
                                   std::pair(material["emissiveTexture"], &mesh.emissionMapUvs)}) {
      if (std::vector<Vec2> own = map ? uvsOf(attributes, map) : mesh.uvs; own != mesh.uvs) *uvs = std::move(own);
    }
    if (const Value colors = attributes["COLOR_0"]) {
      for (const Vec4 color : vectors<Vec4>(colors, buffers_.width(colors) == 3 ? 3 : 4, 1)) {
        mesh.colors.push_back(fromLinear(color).bytes());
      }
    }
    mesh.influences = influencesOf(attributes, mesh.positions.size());

    const bool named = extras.isObject() && extras["targetNames"].isArray();
    for (const Value target : primitive["targets"].elements()) {
      const std::size_t at = mesh.targets.size();
      const bool hasName = named && at < extras["targetNames"].elements().size();
      mesh.targets.push_back({std::string(hasName ? extras["targetNames"].elements()[at].text("") : ""),
                              vectors<Vec3>(target["POSITION"]), vectors<Vec3>(target["NORMAL"])});
    }

    std::vector<std::uint32_t> corners;
    if (primitive["indices"]) {
      corners = buffers_.numbers<std::uint32_t>(primitive["indices"], 1);
    } else {
      corners.resize(mesh.positions.size());
      std::iota(corners.begin(), corners.end(), 0U);
    }
    mesh.indices = triangulated(std::move(corners), mode);
    return mesh;
  }

  /// The set of coordinates that a map uses, with its transform applied.
  std::vector<Vec2> uvsOf(Value attributes, Value texture) {
    const Value transform = texture["extensions"]["KHR_texture_transform"];
    const std::string set = fmt::format("TEXCOORD_{}", transform["texCoord"].integer(texture["texCoord"].integer(0)));
    std::vector<Vec2> uvs = vectors<Vec2>(attributes[set]);
    if (transform) {
      const Affine affine =
          Affine::from(vectorOf(transform["offset"], Vec2(0)), -glm::degrees(transform["rotation"].number(0)),
                       vectorOf(transform["scale"], Vec2(1)));
      for (Vec2& uv : uvs) uv = affine * uv;
    }
    return uvs;
  }

  std::vector<Influences> influencesOf(Value attributes, std::size_t vertices) {
    std::vector<Influences> result;
    for (int set = 0;; ++set) {
      const std::string jointsKey = fmt::format("JOINTS_{}", set);
      const std::string weightsKey = fmt::format("WEIGHTS_{}", set);
      if (!attributes[jointsKey] || !attributes[weightsKey]) break;
      const auto joints = vectors<Vec4>(attributes[jointsKey]);
      const auto weights = vectors<Vec4>(attributes[weightsKey]);
      if (joints.size() != vertices || weights.size() != vertices) attributes.fail("the attributes differ in length");
      result.resize(vertices);
      for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        for (int i = 0; i < 4; ++i) {
          const float joint = joints[vertex][i];
          if (!(joint >= 0 && joint <= 65'535))
            attributes[jointsKey].fail(fmt::format("{} is no joint's number", joint));
          keepIfStronger(result[vertex], static_cast<std::uint16_t>(joint), weights[vertex][i]);
        }
      }
    }
    for (Influences& influences : result) normalizeWeights(influences);
    return result;
  }

  void addClip(Value animation) {
    Clip clip{std::string(animation["name"].text(""))};
    const auto samplers = animation["samplers"].elements();
    for (const Value entry : animation["channels"].elements()) {
      const Value sampler = samplers[indexInto(entry["sampler"], samplers.size(), "samplers")];
      Channel channel{.times = buffers_.numbers<float>(sampler["input"], 1)};
      if (channel.times.empty()) continue;
      clip.duration = std::max(clip.duration, channel.times.back());

      constexpr std::array<std::string_view, 4> kPaths = {"translation", "rotation", "scale", "weights"};
      constexpr std::array<std::size_t, 4> kWidths = {3, 4, 3, 1};
      const auto path =
          static_cast<std::size_t>(std::ranges::find(kPaths, entry["target"]["path"].text("")) - kPaths.begin());
      if (path == kPaths.size() || !entry["target"]["node"]) continue;
      channel.node = nodeAt(entry["target"]["node"]);
      channel.property = static_cast<Property>(path);
      if (channel.property == Property::MorphWeights && model_.nodes[channel.node].morphWeights.empty()) continue;
      const std::string_view interpolation = sampler["interpolation"].text("");
      if (interpolation == "STEP") channel.interpolation = Interpolation::Step;
      if (interpolation == "CUBICSPLINE") channel.interpolation = Interpolation::Cubic;
      channel.values = buffers_.numbers<float>(sampler["output"], kWidths[path]);
      clip.channels.push_back(std::move(channel));
    }
    model_.clips.push_back(std::move(clip));
  }

  Value root_;
  const Source& source_;
  Buffers buffers_;
  Description model_;
  std::map<int, Index> pictures_;
  std::map<int, std::vector<Part>> primitives_;
  Index plainMaterial_ = kNone;
};

}  // namespace
}  // namespace gltf

Description readGltf(json::Value root, const Source& source, ByteView binary) {
  return gltf::Reader(root, source, binary).read();
}

Description readGlb(const Source& source) {
  ByteReader in(source.content);
  in.take(4);
  if (in.little() != 2) refuse("byte 4", "only version 2 of GLB is read", ErrorCode::Unsupported);
  const std::uint32_t length = in.little();
  if (!in.holds(0, length)) in.fail("the file ends early");

  std::map<std::string_view, ByteView> chunks;
  while (in.offset() + 8 <= length) {
    const std::uint32_t size = in.little();
    const std::string_view kind = asText(in.take(4));
    chunks.emplace(kind, in.take(size));
  }
  if (!chunks.contains("JSON")) refuse("byte 12", "there is no JSON chunk");
  // Some exporters pad the text with zeros rather than spaces.
  const std::string_view text = asText(chunks["JSON"]);
  const json::Document document(text.substr(0, text.find('\0')), source.path);
  return readGltf(document.root(), source, chunks[std::string_view("BIN\0", 4)]);
}

}  // namespace butai::model
