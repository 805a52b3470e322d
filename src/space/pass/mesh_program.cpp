#include "space/pass/mesh_program.hpp"

#include <fmt/format.h>

#include "butai/gfx/internal/resources.hpp"

namespace butai::gfx {
namespace {

// MeshPipeline::constantsOf fills the constants.
constexpr std::string_view kMeshCommon = R"(
uniform float time;
uniform vec4 butaiConstants[15];
#define butaiClipFromWorld mat4(butaiConstants[0], butaiConstants[1], butaiConstants[2], butaiConstants[3])
#define butaiShadowFromWorld mat4(butaiConstants[4], butaiConstants[5], butaiConstants[6], butaiConstants[7])
#define butaiEye butaiConstants[8]
#define butaiHalfScreen butaiConstants[9].xy
#define butaiFirst int(butaiConstants[9].z)
#define butaiMeshVertices int(butaiConstants[9].w)
#define butaiAmbient butaiConstants[10].rgb
#define butaiHandedness butaiConstants[10].w
#define butaiSun butaiConstants[11].rgb
#define butaiShadowTexel butaiConstants[11].w
#define butaiToSun butaiConstants[12].xyz
#define butaiCutoff butaiConstants[12].w
#define butaiEmission butaiConstants[13].rgb
#define butaiGlow butaiConstants[14].rgb
vec3 worldPosition;
vec3 worldNormal;
vec3 meshPosition;
vec3 toEye;
float pixelSize;
vec4 tint;
vec3 butaiUnit(vec3 v) {
  float longest = max(max(abs(v.x), abs(v.y)), abs(v.z));
  return longest > 0.0 ? normalize(v / longest) : vec3(0.0);
}
vec4 tinted(vec4 color) { return color * tint; }
BUTAI_VARYING vec4 butaiPlace;
BUTAI_VARYING vec3 butaiNormal;
BUTAI_VARYING vec3 butaiMeshPosition;
BUTAI_VARYING vec2 butaiUv;
#ifdef BUTAI_NORMAL_MAPPED
BUTAI_VARYING vec2 butaiNormalUv;
#endif
#ifdef BUTAI_EMISSION_MAPPED
BUTAI_VARYING vec2 butaiEmissionUv;
#endif
#ifdef BUTAI_MASKED
BUTAI_VARYING vec2 butaiMaskUv;
#endif
BUTAI_VARYING vec4 butaiColor;
flat BUTAI_VARYING vec4 butaiTint;
)";

// An instance is six texels: three rows of a matrix, its material's colour, its tint, and then its depth scale and
// offset with the places of its joints and its morph weights.
constexpr std::string_view kMeshVertex = R"(
layout(location = 0) in vec3 butaiInPosition;
layout(location = 1) in vec3 butaiInNormal;
layout(location = 2) in vec2 butaiInUv;
layout(location = 3) in vec4 butaiInColor;
layout(location = 4) in uvec4 butaiInJoints;
layout(location = 5) in vec4 butaiInWeights;
layout(location = 6) in uint butaiInSource;
layout(location = 7) in vec2 butaiInNormalUv;
layout(location = 8) in vec2 butaiInEmissionUv;
layout(location = 9) in vec2 butaiInMaskUv;
uniform sampler2D butaiData;
uniform sampler2D butaiMorphs;
invariant gl_Position;
ivec2 butaiAt(int i) { return ivec2(i & 2047, i >> 11); }
vec4 butaiFetch(int i) { return texelFetch(butaiData, butaiAt(i), 0); }
mat3x4 butaiRows(int i) { return mat3x4(butaiFetch(i), butaiFetch(i + 1), butaiFetch(i + 2)); }
void butaiMove(mat3x4 rows, inout vec3 position, inout vec3 normal) {
  position = vec4(position, 1.0) * rows;
  mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz),
                        cross(rows[0].xyz, rows[1].xyz));
  normal = butaiUnit(normal * cofactors);
}
// Perspective stretches pixels toward the screen's edges, so this measures along the part of the normal that shows.
float butaiPixelSize() {
  vec3 across = worldNormal - toEye * dot(worldNormal, toEye);
  if (dot(across, across) < 1e-6) across = cross(toEye, abs(toEye.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0));
  vec4 here = butaiClipFromWorld * vec4(worldPosition, 1.0);
  vec4 along = butaiClipFromWorld * vec4(normalize(across), 0.0);
  return here.w * here.w / max(length((along.xy * here.w - here.xy * along.w) * butaiHalfScreen), 1e-20);
}
vec3 displace();
void main() {
  int instance = butaiFirst + 6 * gl_InstanceID;
  vec4 extra = butaiFetch(instance + 5);
  vec3 position = butaiInPosition;
  vec3 normal = butaiInNormal;
#ifdef BUTAI_MORPHED
  for (int i = int(butaiFetch(int(extra.w)).x); i > 0; --i) {
    vec2 target = butaiFetch(int(extra.w) + i).xy;
    int offsets = 2 * (int(target.x) * butaiMeshVertices + int(butaiInSource));
    position += texelFetch(butaiMorphs, butaiAt(offsets), 0).xyz * target.y;
    normal += texelFetch(butaiMorphs, butaiAt(offsets + 1), 0).xyz * target.y;
  }
#endif
#ifdef BUTAI_SKINNED
  ivec4 joints = int(extra.z) + 3 * ivec4(butaiInJoints);
  butaiMove(butaiRows(joints.x) * butaiInWeights.x + butaiRows(joints.y) * butaiInWeights.y +
            butaiRows(joints.z) * butaiInWeights.z + butaiRows(joints.w) * butaiInWeights.w, position, normal);
#endif
  butaiMove(butaiRows(instance), position, normal);
  normal *= butaiHandedness;
  worldPosition = position;
  worldNormal = normal;
  meshPosition = butaiInPosition;
  toEye = butaiUnit(butaiEye.xyz - position * butaiEye.w);
  pixelSize = butaiPixelSize();
  tint = butaiFetch(instance + 4);
  position += displace();
  gl_Position = butaiClipFromWorld * vec4(position, 1.0);
  gl_Position.z = gl_Position.z * extra.x + gl_Position.w * extra.y;
  butaiPlace = vec4(position, pixelSize);
  butaiNormal = normal;
  butaiMeshPosition = butaiInPosition;
  butaiUv = butaiInUv;
#ifdef BUTAI_NORMAL_MAPPED
  butaiNormalUv = butaiInNormalUv;
#endif
#ifdef BUTAI_EMISSION_MAPPED
  butaiEmissionUv = butaiInEmissionUv;
#endif
#ifdef BUTAI_MASKED
  butaiMaskUv = butaiInMaskUv;
#endif
  butaiColor = butaiInColor * butaiFetch(instance + 3);
  butaiTint = tint;
}
)";

/// One source serves both stages, so what only fragments have is given harmless stand-ins.
constexpr std::string_view kFragmentStandIns = R"(
#define discard
#define dFdx(v) (v)
#define dFdy(v) (v)
#define fwidth(v) (v)
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true
vec4 texel(vec2 uv) { return vec4(1.0); }
vec4 lit(vec4 color) { return color; }
)";

constexpr std::string_view kMeshFragment = R"(
uniform sampler2D butaiTexture;
uniform sampler2D butaiNormalMap;
uniform sampler2D butaiEmissionMap;
uniform sampler2D butaiMask;
uniform sampler2DShadow butaiShadowMap;
out vec4 butaiOut;
vec3 butaiFace;
vec4 butaiBase(vec2 uv) {
  vec4 color = butaiColor;
#ifdef BUTAI_TEXTURED
  vec4 stored = texture(butaiTexture, uv);
  color *= vec4(stored.rgb / max(stored.a, 1e-4), stored.a);
#endif
#ifdef BUTAI_MASKED
  color.a *= texture(butaiMask, butaiMaskUv + (uv - butaiUv)).r;
#endif
  return color;
}
vec4 texel(vec2 uv) {
  vec4 color = butaiBase(uv);
#ifdef BUTAI_BLENDED
  return vec4(color.rgb, 1.0) * color.a;
#else
  return vec4(color.rgb, 1.0);
#endif
}
float butaiSunlit() {
#ifdef BUTAI_SHADOWED
  float slope = 1.0 - abs(dot(butaiFace, butaiToSun));
  vec3 lifted = worldPosition + (butaiFace * (1.0 + 2.0 * slope) + butaiToSun) * butaiShadowTexel;
  vec3 place = (butaiShadowFromWorld * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
  place.z = min(place.z, 0.9999);
  vec3 reach = vec3(0.5, -0.5, 0.0) / float(textureSize(butaiShadowMap, 0).x);
  float sum = texture(butaiShadowMap, place + reach.xxz) + texture(butaiShadowMap, place + reach.xyz) +
              texture(butaiShadowMap, place + reach.yxz) + texture(butaiShadowMap, place + reach.yyz);
  float edge = max(abs(place.x - 0.5), abs(place.y - 0.5));
  return mix(sum / 4.0, 1.0, smoothstep(0.48, 0.5, edge));
#else
  return 1.0;
#endif
}
vec4 lit(vec4 color) {
#ifdef BUTAI_LIT
  float share = max(dot(worldNormal, butaiToSun), 0.0) * butaiSunlit();
#ifdef BUTAI_TOON
  share = 0.5 * (smoothstep(0.09, 0.11, share) + smoothstep(0.49, 0.51, share));
#endif
  vec3 light = butaiAmbient + butaiSun * share;
  color.rgb *= max(light, min(light + butaiGlow, 1.0));
#endif
  vec3 emission = butaiEmission;
#ifdef BUTAI_EMISSION_MAPPED
  emission *= texture(butaiEmissionMap, butaiEmissionUv).rgb;
#endif
  return vec4(min(color.rgb + emission * color.a, color.a), color.a);
}
vec4 effect(vec2 uv);
void main() {
  worldPosition = butaiPlace.xyz;
  pixelSize = butaiPlace.w;
  meshPosition = butaiMeshPosition;
  tint = butaiTint;
  toEye = butaiUnit(butaiEye.xyz - worldPosition * butaiEye.w);
  vec3 right = dFdx(worldPosition);
  vec3 down = dFdy(worldPosition);
  butaiFace = butaiUnit(cross(right, down));
  if (dot(butaiFace, toEye) < 0.0) butaiFace = -butaiFace;
  worldNormal = dot(butaiNormal, butaiNormal) > 1e-8 ? normalize(gl_FrontFacing ? butaiNormal : -butaiNormal)
                                                     : butaiFace;
#ifdef BUTAI_NORMAL_MAPPED
  // The tangents are the directions in which u grows and v shrinks, solved from their change across the screen.
  vec2 uvRight = dFdx(butaiNormalUv);
  vec2 uvDown = dFdy(butaiNormalUv);
  float turn = sign(uvRight.x * uvDown.y - uvDown.x * uvRight.y);
  vec3 u = (right * uvDown.y - down * uvRight.y) * turn;
  vec3 v = (right * uvDown.x - down * uvRight.x) * turn;
  vec3 bump = texture(butaiNormalMap, butaiNormalUv).xyz * 2.0 - 1.0;
  worldNormal = butaiUnit(butaiUnit(u - worldNormal * dot(u, worldNormal)) * bump.x +
                          butaiUnit(v - worldNormal * dot(v, worldNormal)) * bump.y + worldNormal * bump.z);
#endif
  butaiOut = effect(butaiUv);
#ifdef BUTAI_CUTOUT
  if (butaiBase(butaiUv).a < butaiCutoff) discard;
#endif
}
)";

/// Whether "displace(" stands outside the comments.
bool definesDisplace(std::string_view source) {
  for (std::string_view before; !source.empty();) {
    const std::string_view token = takeGlslToken(source);
    if (std::exchange(before, token) == "displace" && token == "(") return true;
  }
  return false;
}

}  // namespace

ProgramSource meshSource(std::string_view effect, unsigned features) {
  static constexpr std::array kSamplers = {"butaiTexture", "butaiNormalMap", "butaiEmissionMap", "butaiMask",
                                           "butaiData",    "butaiMorphs",    "butaiShadowMap"};
  constexpr std::array kFeatureNames = {"SKINNED", "MORPHED", "TEXTURED", "NORMAL_MAPPED", "EMISSION_MAPPED", "CUTOUT",
                                        "BLENDED", "LIT",     "TOON",     "SHADOWED",      "MASKED"};
  std::string common;
  for (std::size_t bit = 0; bit < kFeatureNames.size(); ++bit) {
    if (((features >> bit) & 1U) != 0)
      common += fmt::format("#define BUTAI_{}\n", std::string_view(kFeatureNames[bit]));
  }
  common += kMeshCommon;
  const std::string own = fmt::format("#line 1\n{}\n", effect);
  const std::string displace =
      definesDisplace(effect) ? std::string(kFragmentStandIns) + own : "vec3 displace() { return vec3(0.0); }";
  return {fmt::format("#define BUTAI_VARYING out\n{}{}{}", common, kMeshVertex, displace),
          fmt::format("#define BUTAI_VARYING in\n{}{}{}", common, kMeshFragment, own), kSamplers};
}

}  // namespace butai::gfx
