#pragma once

#include <string_view>

#include "gfx/device.hpp"

namespace butai::gfx {

/// Compiles and links a program from sources with no `#version`, for desktop OpenGL or ES. Put "#line 1\n" before a
/// user's part of a source, and give their `file`, so that an error names their line. Needs `device.hasGl()`.
[[nodiscard]] Result<GlObject> linkProgram(Device& device, std::string_view vertexSource,
                                           std::string_view fragmentSource, std::string_view file = {});

/// Sets the uniforms of the program in use that are not named with the prefix "butai" and are not `time`: to their
/// value in `uniforms`, or else to zero. Textures take the units from `firstUnit` to 15.
void applyUniforms(Device& device, GLuint program, const Uniforms* uniforms, unsigned firstUnit);

}  // namespace butai::gfx
