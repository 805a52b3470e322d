#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include "butai/core/color.hpp"
#include "butai/core/files.hpp"
#include "butai/core/math.hpp"

/// 3D models as plain data, and their animation. Nothing here needs a graphics device.
namespace butai::model {

/// A position in one of a Description's lists.
using Index = std::uint32_t;
/// The Index of nothing.
inline constexpr Index kNone = 0xFFFFFFFF;

/// An image that materials use: a file beside the model, or one stored within it.
struct Picture {
  std::string path = {};  ///< Where the file is; for an embedded one, a name for messages.
  Bytes embedded = {};    ///< The content of an embedded image file.
  bool missing = false;
};

/// A material's use of a picture.
struct TextureUse {
  Index picture = kNone;
  Sampling sampling{.mipmaps = Filter::Linear, .repeatX = true, .repeatY = true};
};

/// What a material does with alpha.
enum class Alpha : std::uint8_t {
  Opaque,  ///< Ignores it.
  Cutout,  ///< Drops the pixels below a threshold.
  Blend,   ///< Lets what is behind show through.
};

/// How a surface looks. Colours are sRGB, like all others in Butai.
struct Material {
  std::string name = {};
  Color color = {};
  TextureUse texture = {};
  TextureUse normalMap = {};
  Color emission{0, 0, 0, 1};
  TextureUse emissionMap = {};
  Alpha alpha = Alpha::Opaque;
  float cutoff = 0.5F;  ///< The threshold of Alpha::Cutout.
  bool doubleSided = false;
  bool unlit = false;
  /// Multiplies alpha by its own, or by its brightness if it has none.
  TextureUse mask = {};
  /// Light that the surface has even in the dark. Unlike `emission`, it shows the colour and the texture.
  Color glow{0, 0, 0, 1};
};

/// The joints that move a vertex, as positions in its part's Skin.
struct Influences {
  std::array<std::uint16_t, 4> joints{};
  std::array<float, 4> weights{};
};

/// Offsets that are added to a mesh's vertices in proportion to a weight. Either list may be empty.
struct MorphTarget {
  std::string name = {};
  std::vector<Vec3> positions = {};
  std::vector<Vec3> normals = {};
};

/// Triangles, counter-clockwise from the front. Each list of vertex data is empty or as long as `positions`.
struct Mesh {
  std::vector<Vec3> positions = {};
  std::vector<Vec3> normals = {};  ///< Without them, faces are flat.
  std::vector<Vec2> uvs = {};      ///< (0, 0) is the top left of a picture.
  std::vector<Rgba8> colors = {};
  std::vector<Influences> influences = {};
  std::vector<MorphTarget> targets = {};
  std::vector<std::uint32_t> indices = {};
  /// For the maps of its material that do not lie as the texture does. Those with none use `uvs`.
  std::vector<Vec2> normalMapUvs = {}, emissionMapUvs = {}, maskUvs = {};
};

/// A place in the model's tree: a joint, the holder of a part, or a group. Parents may follow their children.
struct Node {
  std::string name = {};
  Index parent = kNone;
  Vec3 position{0};
  Quat rotation{1, 0, 0, 0};
  Vec3 scale{1};
  /// A transform with shear, which stands in for the three above while no clip changes them.
  std::optional<Mat4> sheared = {};
  std::vector<float> morphWeights = {};  ///< One for each morph target of the parts on this node.

  /// Sets position, rotation, scale and `sheared` from an affine matrix.
  void setTransform(const Mat4& matrix);
};

/// A node that moves vertices, and the matrix from the mesh's space to the node's when they were bound.
struct Joint {
  Index node = 0;
  Mat4 inverseBind{1};
};

/// The joints of skinned parts.
struct Skin {
  std::vector<Joint> joints = {};
};

/// A mesh as it is drawn once. With a skin it follows the joints alone, and otherwise its node.
struct Part {
  std::string name = {};
  Index node = 0;
  Index mesh = 0;
  Index material = 0;
  Index skin = kNone;
};

/// What a channel changes.
enum class Property : std::uint8_t { Position, Rotation, Scale, MorphWeights };

/// How a channel passes from one key to the next. Linear rotations are spherical, along the shorter arc.
enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

/// The keys of one property of one node.
struct Channel {
  Index node = 0;
  Property property = Property::Position;
  Interpolation interpolation = Interpolation::Linear;
  std::vector<float> times = {};  ///< In seconds, never falling.
  /// Key after key; a rotation is x, y, z, w. A cubic key is an in-tangent, a value and an out-tangent, as in glTF.
  std::vector<float> values = {};
};

/// An animation.
struct Clip {
  std::string name = {};
  float duration = 0;
  std::vector<Channel> channels = {};
};

/// Everything in a model, open to editing and not yet checked. Prototype::create makes it playable.
struct Description {
  std::string file = {};    ///< Where it came from, for messages.
  std::string format = {};  ///< Such as "glTF 2.0" or "c3b 0.3".
  std::vector<Node> nodes = {};
  std::vector<Part> parts = {};
  std::vector<Mesh> meshes = {};
  std::vector<Material> materials = {};
  std::vector<Picture> pictures = {};
  std::vector<Skin> skins = {};
  std::vector<Clip> clips = {};
  std::vector<Error> warnings = {};  ///< What was wrong with the file without stopping it from loading.
  float metersPerUnit = 0;           ///< 0 if the file does not say.

  /// Reads a glTF, GLB, OBJ, FBX, X, c3t or c3b model, told from its content, with the buffers and materials that it
  /// names. Pictures are looked for but not read.
  [[nodiscard]] static Result<Description> load(std::string_view path, const FileSource& files = diskFiles());
  /// Whether a file's content is that of such a model, even a damaged one. OBJ has no signature, so a path that ends
  /// in ".obj" is a last hint. Formats that `load` only names, such as MV1, count too.
  [[nodiscard]] static bool recognizes(ByteView content, std::string_view path = {});
  /// A model of one mesh.
  [[nodiscard]] static Description fromMesh(Mesh mesh, Material material = {});

  /// Takes the clips of another model with the same skeleton, matching joints by name. A lone clip is called `name`,
  /// or with none after its file, and replaces any of that name. Several keep their names, after "NAME/" if one is
  /// given or needed. It fails, and changes nothing, if no animated joint matches.
  [[nodiscard]] Result<> addClips(const Description& source, std::string_view name = {});
};

}  // namespace butai::model
