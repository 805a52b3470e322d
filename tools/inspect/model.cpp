#include <array>

#include <fmt/format.h>

#include "butai/json/internal/writer.hpp"
#include "butai/model/instance.hpp"
#include "inspect/inspect.hpp"

namespace butai::tool {
namespace {

std::string modelAsJson(const model::Prototype& prototype, const Box& bounds) {
  const model::Description& model = prototype.description();
  json::Writer out;
  out.beginObject()
      .member("kind", "model")
      .member("format", model.format)
      .member("triangles", prototype.triangleCount());
  const Vec3 low = bounds.empty() ? Vec3(0) : bounds.low;
  const Vec3 high = bounds.empty() ? Vec3(0) : bounds.high;
  out.key("bounds").beginObject();
  out.array("min", std::array{low.x, low.y, low.z}).array("max", std::array{high.x, high.y, high.z}).endObject();
  writeInfos(out, "animations", model.clips, [&](const model::Clip& clip) { out.member("duration", clip.duration); });
  writeInfos(out, "nodes", model.nodes, [&](const model::Node& node) {
    if (node.parent != model::kNone) out.member("parent", node.parent);
  });
  writeInfos(out, "parts", model.parts, [&](const model::Part& part) {
    out.member("node", part.node).member("material", part.material).member("skinned", part.skin != model::kNone);
    writeInfos(out, "morphTargets", model.meshes[part.mesh].targets, [](const model::MorphTarget&) {});
  });
  writeInfos(out, "materials", model.materials, [&](const model::Material& material) {
    if (material.texture.picture != model::kNone) out.member("texture", model.pictures[material.texture.picture].path);
  });
  writeWarnings(out, model.warnings);
  return out.endObject().text() + '\n';
}

std::string modelAsText(const model::Prototype& prototype, const Box& bounds) {
  const model::Description& model = prototype.description();
  const Vec3 size = bounds.size();
  const Vec3 middle = bounds.center();
  std::string text = fmt::format(
      "{}: a 3D model, {}\n{} triangles; {:.4g} x {:.4g} x {:.4g} around ({:.4g}, {:.4g}, {:.4g})\n", model.file,
      model.format, prototype.triangleCount(), size.x, size.y, size.z, middle.x, middle.y, middle.z);
  text += listInfos("animations", std::span(model.clips),
                    [](const model::Clip& clip) { return fmt::format("{:.2f} s", clip.duration); });
  text += listInfos("materials", std::span(model.materials), [&](const model::Material& material) {
    return material.texture.picture != model::kNone ? model.pictures[material.texture.picture].path : "";
  });
  text += listInfos("parts", std::span(model.parts), [&](const model::Part& part) {
    const model::Mesh& mesh = model.meshes[part.mesh];
    std::string detail = fmt::format("on \"{}\", {} triangles{}", model.nodes[part.node].name, mesh.indices.size() / 3,
                                     part.skin != model::kNone ? ", skinned" : "");
    for (const model::MorphTarget& target : mesh.targets) detail += fmt::format(", morph \"{}\"", target.name);
    return detail;
  });
  text += listInfos("nodes", std::span(model.nodes), [&](const model::Node& node) {
    return node.parent != model::kNone ? fmt::format("under \"{}\"", model.nodes[node.parent].name) : "";
  });
  return text + warningLines(model.warnings);
}

Result<model::Prototype> loadWithClips(const InspectOptions& options) {
  Result<model::Description> model = model::Description::load(options.file);
  if (!model) return failure(model.error());
  for (const std::string& file : options.clips) {
    const Result<> added = model::Prototype::load(file).and_then(
        [&](const model::Prototype& source) { return model->addClips(source.description()); });
    if (!added) return failure(added.error());
  }
  return model::Prototype::create(std::move(*model));
}

Result<std::string> describeModel(const InspectOptions& options) {
  if (options.time && options.animation.empty()) return usageError("--time needs --animation");
  const double time = options.time.value_or(0);
  if (!std::isfinite(time)) return usageError("--time must be a number of seconds");
  const Result<model::Prototype> prototype = loadWithClips(options);
  if (!prototype) return failure(prototype.error());
  model::Instance instance(*prototype);
  if (!options.animation.empty()) {
    const Result<model::Index> clip = prototype->findClip(options.animation);
    if (!clip) return failure(clip.error());
    instance.play(0, *clip, {.time = std::max(time, 0.0)});
    instance.update(0);
  }
  return (options.json ? modelAsJson : modelAsText)(*prototype, instance.bounds());
}

}  // namespace

InspectKind inspectModelKind() { return {"a 3D model", model::Description::recognizes, describeModel}; }

}  // namespace butai::tool
