// A Model's materials, effects and drawing.

#include <algorithm>

#include "butai/scene/canvas.hpp"
#include "butai/scene/layer3d.hpp"
#include "space/layer3d_renderer.hpp"
#include "space/model_extras.hpp"
#include "space/model_system.hpp"
#include "space/pass/mesh_batch.hpp"
#include "space/pass/mesh_program.hpp"

namespace butai {
namespace {

/// Room in depth for what effects move, in logical pixels.
constexpr float kEffectReach = 24;

std::variant<std::monostate, std::size_t, std::string> keptName(NameOrIndex material) {
  if (material.index) return *material.index;
  return std::string(material.name);
}

/// A picture that was loaded with no options is read as models need it: repeating, and with mipmaps.
Texture forMesh(const Texture& texture, const Texture& replaced) {
  if (texture.sampling() != Sampling{}) return texture;
  Sampling sampling = model::TextureUse{}.sampling;
  if (replaced) {
    sampling.repeatX = replaced.sampling().repeatX;
    sampling.repeatY = replaced.sampling().repeatY;
    sampling.mirrorX = replaced.sampling().mirrorX;
    sampling.mirrorY = replaced.sampling().mirrorY;
  }
  return texture.withSampling(sampling);
}

}  // namespace

ModelEffect::ModelEffect() : pass_(std::make_shared<gfx::EffectPass>(gfx::EffectPass{.removed = true})) {}
ModelEffect::operator bool() const { return !pass_->removed; }
void ModelEffect::remove() const { pass_->removed = true; }
Uniforms& ModelEffect::uniforms() const { return pass_->uniforms; }

void Model::setLighting(const std::optional<Lighting>& lighting) { extras().lighting = lighting; }

void Model::Extras::record(MaterialChange change) {
  // A whole material also replaces the texture that was swapped into it.
  std::erase_if(changes, [&](const MaterialChange& earlier) {
    const bool covered = earlier.which == change.which || change.which.index() == 0;
    return covered &&
           (std::holds_alternative<Material>(change.change) || earlier.change.index() == change.change.index());
  });
  changes.push_back(std::move(change));
  materials.clear();
}

std::optional<model::Index> Model::materialIndex(NameOrIndex material) const {
  const Result<model::Index> index = model_.prototype().findMaterial(material);
  if (index) return *index;
  if (asset_ && alive()) scene().warn(index.error());
  return std::nullopt;
}

Material Model::material(NameOrIndex material) const {
  const std::optional<model::Index> index = materialIndex(material);
  return index ? materials()[*index] : Material{};
}

void Model::setMaterial(NameOrIndex material, const Material& replacement) {
  if (!asset_ || materialIndex(material)) extras().record({keptName(material), replacement});
}

void Model::setTexture(NameOrIndex material, const AssetArg<Texture>& texture) {
  if (!asset_ || materialIndex(material)) extras().record({keptName(material), texture.get(scene().assets())});
}

void Model::setTexture(const AssetArg<Texture>& texture) { extras().record({{}, texture.get(scene().assets())}); }

std::span<const Material> Model::materials() const {
  if (!extras_ || extras_->changes.empty()) return model_.materials();
  std::vector<Material>& changed = extras_->materials;
  for (Extras::MaterialChange& each : extras_->changes) {
    const auto* texture = std::get_if<Asset<Texture>>(&each.change);
    if (texture != nullptr && std::exchange(each.textureVersion, texture->version()) != texture->version()) {
      changed.clear();
    }
  }
  if (!changed.empty()) return changed;

  changed.assign(model_.materials().begin(), model_.materials().end());
  for (std::size_t i = 0; i < changed.size(); ++i) {
    Texture own = changed[i].texture;
    for (const auto& [which, change, version] : extras_->changes) {
      const auto* number = std::get_if<std::size_t>(&which);
      const auto* name = std::get_if<std::string>(&which);
      if (number != nullptr && *number != i) continue;
      if (name != nullptr && *name != model_.prototype().description().materials[i].name) continue;
      if (const auto* texture = std::get_if<Asset<Texture>>(&change)) {
        changed[i].texture = *texture ? forMesh(**texture, own) : own;
      } else {
        changed[i] = std::get<Material>(change);
        own = changed[i].texture;
      }
    }
  }
  return changed;
}

ModelEffect Model::addPass(gfx::EffectPass pass, Asset<ModelShader> shader) {
  ModelEffect effect;
  *effect.pass_ = std::move(pass);
  extras().effects.push_back(effect.pass_);
  extras_->effectSources.push_back({std::move(shader)});
  return effect;
}

ModelEffect Model::addEffect(const Outline& outline) {
  gfx::EffectPass pass{.options = {.surface = ModelEffectSurface::ShellBack, .solid = true}, .isOutline = true};
  pass.uniforms.set("color", outline.color);
  pass.uniforms.set("width", outline.width);
  return addPass(std::move(pass), {});
}

ModelEffect Model::addEffect(const AssetArg<ModelShader>& shader, const ModelEffectOptions& options) {
  return addPass({.options = options}, shader.get(scene().assets()));
}

void Model::clearEffects() {
  if (!extras_) return;
  for (const std::shared_ptr<gfx::EffectPass>& effect : extras_->effects) effect->removed = true;
  extras_->effects.clear();
  extras_->effectSources.clear();
}

void Model::refreshEffects(gfx::Renderer& renderer) {
  auto& effects = extras_->effects;
  auto& sources = extras_->effectSources;
  for (std::size_t i = effects.size(); i-- > 0;) {
    if (effects[i]->removed) {
      effects.erase(effects.begin() + static_cast<std::ptrdiff_t>(i));
      sources.erase(sources.begin() + static_cast<std::ptrdiff_t>(i));
    } else if (sources[i].shader) {
      effects[i]->shader = *sources[i].shader;
      // Assets compiles the shader of a file; this is for one made in code.
      if (std::exchange(sources[i].checked, true)) continue;
      const Result<> compiled = gfx::meshesOf(renderer).pipeline().compile(effects[i]->shader);
      if (!compiled) scene().warn(compiled.error());
    }
  }
  for (std::size_t i = 0; i < effects.size(); ++i) {
    const gfx::EffectPass& pass = *effects[i];
    const std::span<const Uniforms::Entry> all = pass.uniforms.entries();
    if (all.size() <= sources[i].checkedUniforms || !(pass.isOutline || pass.shader)) continue;
    const ModelShader shader = pass.isOutline ? ModelShader(std::string(gfx::kOutlineSource), "outline") : pass.shader;
    scene().warnOnce(shader.check(all.subspan(std::exchange(sources[i].checkedUniforms, all.size()))));
  }
}

gfx::ModelDraw Model::describe(const Canvas& canvas, bool yDown, const Lighting& lighting) {
  followAsset();
  gfx::ModelDraw description{.data = &model_,
                             .pose = &instance_,
                             .materials = materials(),
                             .transform = canvas.transform * modelTransform(yDown),
                             .tint = canvas.tint,
                             .shading = shading_,
                             .lighting = lighting};
  if (extras_) {
    refreshEffects(canvas.renderer());
    description.effects = extras_->effects;
    description.lighting = extras_->lighting.value_or(lighting);
  }
  return description;
}

void Model::drawTree(Canvas& canvas) {
  if (canvas.layer().hasDepth() || system_->open.layer == &canvas.layer()) return Node::drawTree(canvas);
  followAsset();
  Box posed;
  const std::size_t parts = model_.prototype().description().parts.size();
  for (model::Index part = 0; part < parts; ++part) posed.add(instance_.looseBounds(part));
  posed = posed.transformed((canvas.transform * modelTransform(true)).matrix());
  if (posed.empty()) posed.add(canvas.transform.origin);
  // What the model holds shares its slice, and may reach well past it.
  const float reach = hasChildren() ? glm::length(posed.size()) / 2 : 0;
  const float margin = extras_ && !extras_->effects.empty() ? kEffectReach : 1;
  const Vec2 slice = gfx::meshesOf(canvas.renderer())
                         .nextDepthSlice({posed.low - reach, posed.high + reach}, margin, scene().screenSize());
  const ModelSystem::OpenSlice outer = std::exchange(system_->open, {&canvas.layer(), slice});
  Node::drawTree(canvas);
  system_->open = outer;
}

void Model::draw(Canvas& canvas) {
  const auto* space = dynamic_cast<const Layer3D*>(&canvas.layer());
  gfx::ModelDraw description = describe(canvas, hasYDown(), space != nullptr ? space->lighting() : Lighting{});
  if (!canvas.layer().hasDepth()) {
    description.lighting.direction.y = -description.lighting.direction.y;
    description.depthSlice = system_->open.slice;
  }
  gfx::meshesOf(canvas.renderer())
      .add(description, scene().screenSize(), space != nullptr && space->renderer_->hasShadow());
}

}  // namespace butai
