#include "trace/trace_lines.hpp"

#include <array>
#include <cmath>
#include <limits>

#include <glm/common.hpp>

#include "butai/json/internal/writer.hpp"

namespace butai::tool {
namespace {

std::string_view tracedName(std::string_view animation) { return animation.empty() ? "<empty>" : animation; }

void writeChain(json::Writer& out, std::string_view key, const TrackEntry& entry,
                TrackEntry (TrackEntry::*link)() const) {
  out.key(key).beginArray();
  for (TrackEntry other = (entry.*link)(); other; other = (other.*link)()) out.value(tracedName(other.animation()));
  out.endArray();
}

void writeTracks(json::Writer& out, const Puppet& puppet) {
  out.key("tracks").beginArray();
  for (const TrackEntry& entry : puppet.tracks()) {
    out.beginObject().member("track", entry.track()).member("animation", tracedName(entry.animation()));
    out.member("trackTime", double{entry.trackTime()}).member("animationTime", double{entry.animationTime()});
    writeChain(out, "mixingFrom", entry, &TrackEntry::mixingFrom);
    writeChain(out, "queued", entry, &TrackEntry::next);
    out.endObject();
  }
  out.endArray();
}

void writeBones(json::Writer& out, const Puppet& puppet) {
  out.key("bones").beginObject();
  for (std::size_t i = 0; i < puppet.rig().bones().size(); ++i) {
    const Bone bone = puppet.bone(i);
    const Affine world = bone.world();
    if (bone.active())
      out.array(puppet.rig().bones()[i].name, std::array{world.a, world.b, world.c, world.d, world.x, world.y});
  }
  out.endObject();
}

void writePoints(json::Writer& out, std::string_view key, std::span<const Vec2> points) {
  out.key(key).beginArray();
  for (const Vec2 point : points) out.value(point.x).value(point.y);
  out.endArray();
}

void writeWhole(json::Writer& out, const DrawList& list, const DrawPart& part) {
  writePoints(out, "vertices", list.positions.subspan(part.firstVertex, part.vertexCount));
  writePoints(out, "uvs", list.uvs.subspan(part.firstVertex, part.vertexCount));
  const std::uint32_t base = part.firstVertex - list.batches[part.batch].firstVertex;
  out.key("triangles").beginArray();
  for (const std::uint16_t index : list.indices.subspan(part.firstIndex, part.indexCount)) out.value(index - base);
  out.endArray();
}

/// Measures that do not depend on how a clipped shape was cut into triangles.
void writeClipped(json::Writer& out, const DrawList& list, std::span<const DrawPart> parts) {
  constexpr double kSliver = 1e-3;
  double area = 0;
  glm::dvec4 moments(0);
  Vec2 low(std::numeric_limits<float>::infinity()), high = -low;
  for (const DrawPart& part : parts) {
    for (std::size_t at = part.firstIndex; at < part.firstIndex + part.indexCount; at += 3) {
      std::array<glm::dvec4, 3> corners = {};
      for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t vertex = list.batches[part.batch].firstVertex + list.indices[at + i];
        corners[i] = {list.positions[vertex], list.uvs[vertex]};
      }
      const glm::dvec4 first = corners[1] - corners[0], second = corners[2] - corners[0];
      const double size = std::abs((first.x * second.y) - (first.y * second.x)) / 2;
      if (!(size > kSliver)) continue;
      area += size;
      for (const glm::dvec4& corner : corners) {
        moments += corner * (size / 3);
        low = glm::min(low, Vec2(corner));
        high = glm::max(high, Vec2(corner));
      }
    }
  }
  out.key("clipped").beginObject().member("area", area);
  if (area > 0) {
    moments /= area;
    out.array("centroid", std::array{moments.x, moments.y}).array("uvCentroid", std::array{moments.z, moments.w});
    writePoints(out, "bounds", std::array{low, high});
  }
  out.endObject();
}

void writeDrawList(json::Writer& out, const Puppet& puppet) {
  constexpr std::array kBlendNames = {"normal", "additive", "multiply", "screen"};
  const Rig& rig = puppet.rig();
  const DrawList list = puppet.drawList();
  out.key("draw").beginArray();
  for (std::size_t first = 0, end = 0; first < list.parts.size(); first = end) {
    const DrawPart& part = list.parts[first];
    while (end < list.parts.size() && list.parts[end].slot == part.slot) ++end;
    const DrawBatch& batch = list.batches[part.batch];
    const SlotInfo& slot = rig.slots()[part.slot];
    out.beginObject().member("slot", slot.name).member("attachment", part.attachment);
    out.member("blend", kBlendNames[static_cast<std::size_t>(batch.blend)])
        .member("page", rig.pages()[batch.page].name);
    const Color color = Color::from(list.colors[part.firstVertex]);
    out.array("color", std::array{color.r, color.g, color.b, color.a});
    if (slot.hasDark) {
      const Color dark = Color::from(list.darkColors[part.firstVertex]);
      out.array("dark", std::array{dark.r, dark.g, dark.b});
    }
    part.clipped ? writeClipped(out, list, list.parts.subspan(first, end - first)) : writeWhole(out, list, part);
    out.endObject();
  }
  out.endArray();
}

}  // namespace

std::string eventLine(int frame, const TrackEvent& event) {
  constexpr std::array kTypeNames = {"start", "interrupt", "complete", "end", "dispose", "event"};
  json::Writer out;
  out.beginObject().member("type", kTypeNames[static_cast<std::size_t>(event.type)]).member("frame", frame);
  out.member("track", event.track).member("animation", tracedName(event.animation));
  if (event.type == TrackEvent::Type::User) {
    out.member("name", event.name).member("time", double{event.time}).member("int", event.intValue);
    out.member("float", event.floatValue).member("string", event.stringValue);
    if (!event.audio.empty()) out.member("volume", event.volume).member("balance", event.balance);
  }
  return out.endObject().text();
}

std::string sampleLine(int frame, const Puppet& puppet, bool withDrawList) {
  json::Writer out;
  out.beginObject().member("type", "sample").member("frame", frame);
  writeTracks(out, puppet);
  writeBones(out, puppet);
  if (withDrawList) writeDrawList(out, puppet);
  return out.endObject().text();
}

}  // namespace butai::tool
