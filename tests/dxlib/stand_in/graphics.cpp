// The stand-in's images, settings and draw calls.

#include <algorithm>
#include <cstddef>
#include <utility>

#include "recording.hpp"

stand_in::Recording stand_in::dx;
using stand_in::dx;

static_assert(sizeof(VERTEX2D) == 28 && offsetof(VERTEX2D, rhw) == 12 && offsetof(VERTEX2D, dif) == 16 &&
              offsetof(VERTEX2D, u) == 20);

std::string stand_in::imageFile(butai::IVec2 size, const std::vector<butai::Rgba8>& pixels) {
  const std::string header = {'I', static_cast<char>(size.x), static_cast<char>(size.y)};
  return header + std::string(reinterpret_cast<const char*>(pixels.data()), pixels.size() * 4);
}

int DxLib::DxLib_Init() { return dx.running = true, 0; }
int DxLib::DxLib_IsInit() { return dx.running ? TRUE : FALSE; }
int DxLib::DxLib_End() {
  dx.running = false;
  return InitGraph();
}
int DxLib::GetUseDirect3DVersion() { return dx.direct3d; }

int DxLib::GetUsePremulAlphaConvertLoad() { return dx.premultipliesOnLoad; }
int DxLib::SetUsePremulAlphaConvertLoad(int flag) { return dx.premultipliesOnLoad = flag, 0; }
int DxLib::GetCreateGraphColorBitDepth() { return dx.colorDepth; }
int DxLib::SetCreateGraphColorBitDepth(int depth) { return dx.colorDepth = depth, 0; }

int DxLib::MakeARGB8ColorSoftImage(int width, int height) {
  dx.images[++dx.lastHandle] = {{width, height}, std::vector<COLOR_U8>(static_cast<std::size_t>(width + 1) * height)};
  return dx.lastHandle;
}

int DxLib::LoadARGB8ColorSoftImageToMem(const void* file, int size) {
  const auto* bytes = static_cast<const unsigned char*>(file);
  if (dx.async != FALSE || size < 3 || bytes[0] != 'I' || size != 3 + (4 * bytes[1] * bytes[2])) return -1;
  const int width = bytes[1];
  stand_in::Picture& image = dx.images.at(MakeARGB8ColorSoftImage(width, bytes[2]));
  for (int i = 0; i < width * bytes[2]; ++i) {
    const unsigned char* texel = bytes + 3 + (4 * i);
    const int scale = dx.premultipliesOnLoad != FALSE ? texel[3] : 255;
    const auto channel = [&](int c) { return static_cast<unsigned char>(texel[c] * scale / 255); };
    image.pixels[i + (i / width)] = {channel(2), channel(1), channel(0), texel[3]};
  }
  return dx.lastHandle;
}

int DxLib::GetSoftImageSize(int image, int* width, int* height) {
  *width = dx.images.at(image).size.x;
  *height = dx.images.at(image).size.y;
  return 0;
}
void* DxLib::GetImageAddressSoftImage(int image) { return dx.images.at(image).pixels.data(); }
int DxLib::GetPitchSoftImage(int image) { return 4 * (dx.images.at(image).size.x + 1); }
int DxLib::DeleteSoftImage(int image) { return dx.images.erase(image) == 1 ? 0 : -1; }

int DxLib::CreateGraphFromSoftImage(int image) {
  if (dx.async != FALSE) return -1;
  stand_in::Picture& graph = dx.graphs[++dx.lastHandle] = dx.images.at(image);
  if (dx.colorDepth == 32) return dx.lastHandle;
  for (COLOR_U8& texel : graph.pixels) {
    for (unsigned char* channel : {&texel.r, &texel.g, &texel.b, &texel.a}) *channel &= 0xF0;
  }
  return dx.lastHandle;
}

int DxLib::GetGraphTextureSize(int graph, int* width, int* height) {
  *width = dx.graphs.at(graph).size.x + dx.texturePadding;
  *height = dx.graphs.at(graph).size.y + dx.texturePadding;
  return 0;
}

int DxLib::DeleteGraph(int graph, int /*logs*/) {
  if (!dx.running) ++dx.callsAfterEnd;
  if (dx.async != FALSE) return 0;
  if (const auto flag = dx.deleteFlags.extract(graph); flag && flag.mapped() != nullptr) *flag.mapped() = -1;
  return dx.graphs.erase(graph) == 1 ? 0 : -1;
}

int DxLib::InitGraph() {
  for (const auto& [graph, flag] : std::exchange(dx.deleteFlags, {})) {
    if (flag != nullptr) *flag = -1;
  }
  dx.graphs.clear();
  dx.lastHandle = 0;  // The real numbers come round again too.
  return 0;
}

int DxLib::SetDeleteHandleFlag(int handle, int* flag) {
  if (!dx.graphs.contains(handle)) return -1;
  dx.deleteFlags[handle] = flag;
  return 0;
}

int DxLib::GetDrawMode() { return dx.settings.drawMode; }
int DxLib::SetDrawMode(int mode) { return dx.settings.drawMode = mode, 0; }
int DxLib::GetUseBackCulling() { return dx.settings.culling; }
int DxLib::SetUseBackCulling(int mode) { return dx.settings.culling = mode, 0; }

int DxLib::GetDrawBlendMode(int* mode, int* parameter) {
  *mode = dx.settings.blendMode;
  *parameter = dx.settings.parameter;
  return 0;
}

int DxLib::SetDrawBlendMode(int mode, int parameter) {
  dx.settings.blendMode = mode;
  dx.settings.parameter = parameter;
  dx.settings.custom = {};
  return 0;
}

int DxLib::GetDrawCustomBlendMode(int* enable, int* source, int* target, int* operation, int* alphaSource,
                                  int* alphaTarget, int* alphaOperation, int* parameter) {
  std::size_t next = 0;
  for (int* value : {enable, source, target, operation, alphaSource, alphaTarget, alphaOperation}) {
    *value = dx.settings.custom[next++];
  }
  *parameter = dx.settings.parameter;
  return 0;
}

int DxLib::SetDrawCustomBlendMode(int enable, int source, int target, int operation, int alphaSource, int alphaTarget,
                                  int alphaOperation, int parameter) {
  SetDrawBlendMode(DX_BLENDMODE_CUSTOM, parameter);
  dx.settings.custom = {enable, source, target, operation, alphaSource, alphaTarget, alphaOperation};
  return 0;
}

int DxLib::DrawPolygonIndexed2D(const VERTEX2D* vertices, int vertexCount, const unsigned short* indices,
                                int triangleCount, int graph, int transparent) {
  if (!dx.graphs.contains(graph)) return -1;
  dx.calls.push_back({{vertices, vertices + vertexCount},
                      {indices, indices + (3 * triangleCount)},
                      graph,
                      transparent != FALSE,
                      dx.settings});
  return 0;
}

int DxLib::ProcessMessage() { return dx.nextFrame() ? 0 : -1; }
int DxLib::ClearDrawScreen() {
  dx.calls.clear();
  dx.strings.clear();
  return 0;
}
int DxLib::GetMousePoint(int* x, int* y) {
  *x = dx.mouse.x;
  *y = dx.mouse.y;
  return 0;
}
int DxLib::GetMouseInput() { return dx.buttons; }
int DxLib::CheckHitKey(int key) { return dx.key == key ? 1 : 0; }
