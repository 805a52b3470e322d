#pragma once

#include "butai/scene/particle_effect.hpp"

namespace butai::particles {

/// Reads the property list of a cocos2d particle system, as Particle Designer writes it. Throws a Failure.
[[nodiscard]] ParticleEffect readCocosEffect(std::string_view content, std::string_view file);

/// The picture in a property list's "textureImageData", which is base64 and may be compressed. Throws a Failure.
[[nodiscard]] Image decodeEmbeddedImage(std::string_view base64);

}  // namespace butai::particles
