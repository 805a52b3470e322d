#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <DxLib.h>

#include "butai/core/color.hpp"
#include "butai/core/math.hpp"

namespace stand_in {

/// Rows are one pixel longer than the image is wide, as a pitch may be.
struct Picture {
  butai::IVec2 size = {0, 0};
  std::vector<COLOR_U8> pixels;
};

struct DrawSettings {
  int blendMode = DX_BLENDMODE_NOBLEND;
  int parameter = 255;
  std::array<int, 7> custom{};  ///< The arguments of SetDrawCustomBlendMode; zeros in the other modes.
  int drawMode = DX_DRAWMODE_NEAREST;
  int culling = DX_CULLING_NONE;

  friend bool operator==(const DrawSettings&, const DrawSettings&) = default;
};

struct DrawCall {
  std::vector<VERTEX2D> vertices;
  std::vector<unsigned short> indices;
  int graph = -1;
  bool transparent = false;
  DrawSettings settings;
};

/// All of the stand-in's state. A test assigns `{}` to start afresh.
struct Recording {
  // The machine and the player.
  std::map<std::string, std::string> archive;  ///< By UTF-8 path. These are the only files that exist.
  int direct3d = DX_DIRECT3D_11;
  int texturePadding = 0;  ///< Added to each side of a texture, as old cards do.
  butai::IVec2 mouse = {0, 0};
  int buttons = 0;
  int key = 0;
  std::function<bool()> nextFrame;  ///< False closes the window.

  // DxLib's settings.
  bool running = true;
  int charCode = DX_CHARCODEFORMAT_SHIFTJIS;
  int async = FALSE;  ///< While it is on, nothing is ready when it is asked for.
  int premultipliesOnLoad = FALSE;
  int colorDepth = 16;
  DrawSettings settings;

  // What is open, and what was drawn.
  int lastHandle = 0;
  std::map<int, std::string> files;
  std::map<int, std::vector<std::string>> searches;
  std::map<int, Picture> images;
  std::map<int, Picture> graphs;
  std::map<int, int*> deleteFlags;
  std::vector<DrawCall> calls;
  std::vector<std::string> strings;
  int callsAfterEnd = 0;
};

extern Recording dx;

/// An image file of the one format that the stand-in reads.
[[nodiscard]] std::string imageFile(butai::IVec2 size, const std::vector<butai::Rgba8>& pixels);

/// What the recorded calls make of one pixel of an RGBA target. Texels are read nearest.
[[nodiscard]] butai::Rgba8 pixel(butai::IVec2 at, butai::Rgba8 background);

}  // namespace stand_in
