#pragma once

#include "butai/gfx/internal/device.hpp"

namespace butai::gfx {

/// Compiles and links into a new OpenGL program, gives its samplers their units, and lists its uniforms.
[[nodiscard]] Result<Program> linkProgram(Resource resource, const ProgramSource& source, std::string_view file);

/// To the program in use.
void sendUniform(const UniformSlot& slot, const UniformSlot::Numbers& numbers);

/// How many units fragment shaders read from. Textures are edited on the next.
inline constexpr int kTextureUnits = 16;
static_assert(kTextureUnits < kFirstVertexUnit);

}  // namespace butai::gfx
