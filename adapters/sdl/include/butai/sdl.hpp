#pragma once

// Spine characters on SDL3's SDL_Renderer. Link `butai::sdl` and your own SDL.

#include <string_view>

#include "butai/adapter/character.hpp"
#include "butai/sdl/device.hpp"

namespace butai::sdl {

/// The adapter's classes, for SDL.
using TexturedRig = adapter::TexturedRig<Device>;
using Character = adapter::Character<Device>;
using Crowd = adapter::Crowd<Device>;
using adapter::RigFiles;

/// Reads a skeleton, the atlas beside it and its pages. `device` is a renderer, or `{renderer, IMG_Load_IO}`.
[[nodiscard]] inline Result<TexturedRig> loadRig(Device device, std::string_view path, const RigOptions& options = {}) {
  return TexturedRig::load(device, path, options);
}

/// The same from memory.
[[nodiscard]] inline Result<TexturedRig> loadRigFromMemory(Device device, const RigFiles& files,
                                                           const RigOptions& options = {}) {
  return TexturedRig::fromMemory(device, files, options);
}

}  // namespace butai::sdl
