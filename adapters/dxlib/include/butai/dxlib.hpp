#pragma once

// Spine characters in a DxLib game. Link `butai::dxlib`.

#include "butai/adapter/character.hpp"
#include "butai/dxlib/device.hpp"
#include "butai/dxlib/files.hpp"

namespace butai::dxlib {

/// The adapter's classes, for DxLib.
using TexturedRig = adapter::TexturedRig<Device>;
using Character = adapter::Character<Device>;
using Crowd = adapter::Crowd<Device>;
using adapter::RigFiles;

/// Reads a skeleton, the atlas beside it and its pages through DxLib's file functions, so archives work too.
/// Call it after `DxLib_Init`. `options.atlas` is UTF-8: see `toUtf8`.
[[nodiscard]] inline Result<TexturedRig> loadRig(const Path& path, RigOptions options = {}) {
  const Files files;
  if (options.files == nullptr) options.files = &files;
  return TexturedRig::load(Device(), path.utf8, options);
}

/// The same from memory.
[[nodiscard]] inline Result<TexturedRig> loadRigFromMemory(const RigFiles& files, const RigOptions& options = {}) {
  return TexturedRig::fromMemory(Device(), files, options);
}

}  // namespace butai::dxlib
