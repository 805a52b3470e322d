#pragma once

#include <string_view>

namespace butai::gfx {

/// The body of the vertex shader of a SkinnedBatch, which says what a chunk holds. packed_pose.hpp has the rest of what
/// it reads. It has no attributes: an instance is a chunk, and a vertex is a corner of one of its 32 quads.
inline constexpr std::string_view kSkinningVertex = R"(
uniform usampler2D butaiFrame;
uniform usampler2D butaiMeshes;

ivec2 placeOf(uint address) { return ivec2(address & 1023u, address >> 10); }
uvec4 inFrame(uint address) { return texelFetch(butaiFrame, placeOf(address), 0); }
uvec4 inMeshes(uint address) { return texelFetch(butaiMeshes, placeOf(address), 0); }
uvec4 bytesOf(uint word) { return (uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 255u; }

uvec2 pairAt(uint record, uint pair) {
  uvec4 both = inFrame(record + (pair >> 1));
  return (pair & 1u) == 0u ? both.xy : both.zw;
}

uint onesIn(uint bits) {
  bits -= (bits >> 1) & 0x55555555u;
  bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
  return (((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24;
}

// A point that is multiplied by its weight, which is its z.
vec2 movedBy(uint record, uint bone, vec3 point) {
  uvec2 group = pairAt(record, bone >> 5);
  uint pair = group.y + 3u * onesIn(group.x & ((1u << (bone & 31u)) - 1u));
  uvec4 first = inFrame(record + (pair >> 1)), second = inFrame(record + (pair >> 1) + 1u);
  bool odd = (pair & 1u) != 0u;
  vec4 axes = uintBitsToFloat(odd ? uvec4(first.zw, second.xy) : first);
  return point.xy * axes.xy + (point.xy * axes.zw).yx + point.z * uintBitsToFloat(odd ? second.zw : second.xy);
}

// x, y, u, v.
vec4 skinned(uint record, uint meshes, uvec4 part, uint quadNumber, uint corner) {
  uvec4 quad = inMeshes(meshes + part.z + quadNumber);
  uint number = ((corner < 2u ? quad.x : quad.y) >> (16u * (corner & 1u))) & 0xFFFFu;
  uvec4 vertex = inMeshes(meshes + quad.z + number);
  vec2 uv = uintBitsToFloat(vertex.xy);
  if (part.w != 0u) return vec4(uintBitsToFloat(pairAt(record, part.w + number)), uv);
  bool weighted = quad.w == 0xFFFFFFFFu;
  vec2 sum = vec2(0.0);
  for (uint i = 0u; i < (weighted ? vertex.w : 1u); ++i) {
    uvec4 influence = uvec4(vertex.zw, floatBitsToUint(1.0), quad.w);
    if (weighted) influence = inMeshes(meshes + vertex.z + i);
    sum += movedBy(record, influence.w, uintBitsToFloat(influence.xyz));
  }
  return vec4(sum, uv);
}

void main() {
  uvec4 chunk = inFrame(uint(butaiConstants[4].x) + uint(gl_InstanceID));
  uint quad = uint(gl_VertexID) >> 2, corner = uint(gl_VertexID) & 3u;
  uint kind = chunk.x >> 30, record = chunk.x & 0x3FFFFFFFu;
  if (quad < ((chunk.w >> 5) & 31u) || quad > ((chunk.w >> 10) & 31u)) {
    emit(vec3(0.0), vec2(0.0), vec4(0.0), vec3(0.0), 0);
    return;
  }
  if (kind == 2u) {
    uvec4 first = inFrame(chunk.z + 2u * uint(gl_VertexID)), second = inFrame(chunk.z + 2u * uint(gl_VertexID) + 1u);
    emit(uintBitsToFloat(first.xyz), uintBitsToFloat(second.xy), vec4(bytesOf(first.w)) / 255.0,
         vec3(bytesOf(second.z).rgb) / 255.0, int(second.z >> 24));
    return;
  }
  uvec4 across = inFrame(record - 3u), down = inFrame(record - 2u), origin = inFrame(record - 1u);
  uvec4 part = inFrame(kind == 0u ? chunk.z + onesIn(chunk.y << (31u - quad)) : chunk.y);
  vec4 point;
  if (kind == 0u) {
    point = skinned(record, down.w, part, 32u * (chunk.w >> 15) + quad, corner);
  } else {
    point = uintBitsToFloat(inFrame(chunk.z + uint(gl_VertexID)));
  }
  // Rounded as VertexStyler does.
  uvec4 color = (bytesOf(part.x) * bytesOf(across.w) + 127u) / 255u;
  uvec4 dark = (bytesOf(part.y) * bytesOf(across.w) + 127u) / 255u;
  emit(uintBitsToFloat(origin.xyz) + uintBitsToFloat(across.xyz) * point.x + uintBitsToFloat(down.xyz) * point.y,
       point.zw, vec4(color) / 255.0, vec3(dark.rgb) / 255.0, int((chunk.w & 31u) | (part.y >> 24)));
}
)";

}  // namespace butai::gfx
