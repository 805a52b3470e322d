#pragma once

// A stand-in for the part of DxLib's interface that the adapter, its viewer and the manual use.
// recording.hpp shows what it saw.

#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
#ifdef _WIN32
#include <windows.h>
#else
#define TRUE 1
#define FALSE 0
#define WINAPI
#ifdef UNICODE
using TCHAR = wchar_t;
#define TEXT(text) L##text
#else
using TCHAR = char;
#define TEXT(text) text
#endif
using LONGLONG = long long;
using DWORD_PTR = std::uintptr_t;
using HINSTANCE = void*;
using LPSTR = char*;
int WinMain(HINSTANCE instance, HINSTANCE previous, LPSTR arguments, int show);
#endif

#define DX_BLENDMODE_NOBLEND 0
#define DX_BLENDMODE_ALPHA 1
#define DX_BLENDMODE_ADD 2
#define DX_BLENDMODE_PMA_ALPHA 17
#define DX_BLENDMODE_PMA_ADD 18
#define DX_BLENDMODE_SPINE_NORMAL 28
#define DX_BLENDMODE_SPINE_ADDITIVE 29
#define DX_BLENDMODE_SPINE_MULTIPLY 30
#define DX_BLENDMODE_SPINE_SCREEN 31
#define DX_BLENDMODE_CUSTOM 32
#define DX_BLEND_ZERO 0
#define DX_BLEND_ONE 1
#define DX_BLEND_INV_SRC_COLOR 3
#define DX_BLEND_SRC_ALPHA 4
#define DX_BLEND_INV_SRC_ALPHA 5
#define DX_BLEND_DEST_COLOR 6
#define DX_BLENDOP_ADD 0
#define DX_DRAWMODE_NEAREST 0
#define DX_DRAWMODE_BILINEAR 1
#define DX_CULLING_NONE 0
#define DX_CULLING_LEFT 1
#define DX_DIRECT3D_9 1
#define DX_DIRECT3D_9EX 2
#define DX_DIRECT3D_11 3
#define DX_CHARCODEFORMAT_SHIFTJIS 932
#define DX_CHARCODEFORMAT_UTF16LE 1200
#define DX_CHARCODEFORMAT_UTF8 65001
#define DX_SCREEN_BACK (-2)
#define MOUSE_INPUT_LEFT 1
#define MOUSE_INPUT_MIDDLE 4
#define KEY_INPUT_A 0x1E
#define KEY_INPUT_F 0x21
#define KEY_INPUT_SPACE 0x39

namespace DxLib {

struct VECTOR {
  float x, y, z;
};
struct COLOR_U8 {
  unsigned char b, g, r, a;
};
struct VERTEX2D {
  VECTOR pos;
  float rhw;
  COLOR_U8 dif;
  float u, v;
};
struct FILEINFO {
  TCHAR Name[260];
  int DirFlag;
};

int DxLib_Init();
int DxLib_End();
int DxLib_IsInit();
int GetUseDirect3DVersion();

int GetUseCharCodeFormat();
int SetUseCharCodeFormat(int format);
int Get_wchar_t_CharCodeFormat();
int ConvertStringCharCodeFormat(int from, const void* text, int to, void* result);

int GetUseASyncLoadFlag();
int SetUseASyncLoadFlag(int flag);
int FileRead_open(const TCHAR* path, int async = FALSE);
LONGLONG FileRead_size(const TCHAR* path);
int FileRead_read(void* buffer, int size, int file);
int FileRead_close(int file);
DWORD_PTR FileRead_findFirst(const TCHAR* pattern, FILEINFO* found);
int FileRead_findNext(DWORD_PTR search, FILEINFO* found);
int FileRead_findClose(DWORD_PTR search);

int GetUsePremulAlphaConvertLoad();
int SetUsePremulAlphaConvertLoad(int flag);
int GetCreateGraphColorBitDepth();
int SetCreateGraphColorBitDepth(int depth);
int LoadARGB8ColorSoftImageToMem(const void* file, int size);
int MakeARGB8ColorSoftImage(int width, int height);
int GetSoftImageSize(int image, int* width, int* height);
void* GetImageAddressSoftImage(int image);
int GetPitchSoftImage(int image);
int DeleteSoftImage(int image);
int CreateGraphFromSoftImage(int image);
int GetGraphTextureSize(int graph, int* width, int* height);
int DeleteGraph(int graph, int logs = FALSE);  // As up to DxLib 3.24b.
int InitGraph();
int SetDeleteHandleFlag(int handle, int* flag);

int GetDrawMode();
int SetDrawMode(int mode);
int GetUseBackCulling();
int SetUseBackCulling(int mode);
int GetDrawBlendMode(int* mode, int* parameter);
int SetDrawBlendMode(int mode, int parameter);
int GetDrawCustomBlendMode(int* enable, int* source, int* target, int* operation, int* alphaSource, int* alphaTarget,
                           int* alphaOperation, int* parameter);
int SetDrawCustomBlendMode(int enable, int source, int target, int operation, int alphaSource, int alphaTarget,
                           int alphaOperation, int parameter);
int DrawPolygonIndexed2D(const VERTEX2D* vertices, int vertexCount, const unsigned short* indices, int triangleCount,
                         int graph, int transparent);

int ProcessMessage();
int ClearDrawScreen();
int DrawString(int x, int y, const TCHAR* text, unsigned int color);
int GetMousePoint(int* x, int* y);
int GetMouseInput();
int CheckHitKey(int key);
inline LONGLONG GetNowHiPerformanceCount() { return 0; }
inline int GetMouseWheelRotVol() { return 0; }
inline int GetDragFileNum() { return 0; }
inline int GetDragFilePath(TCHAR* /*path*/) { return -1; }
inline unsigned int GetColor(int /*red*/, int /*green*/, int /*blue*/) { return 0; }
inline int SetOutApplicationLogValidFlag(int /*flag*/) { return 0; }
inline int ChangeWindowMode(int /*flag*/) { return InitGraph(); }
inline int SetGraphMode(int /*width*/, int /*height*/, int /*depth*/) { return InitGraph(); }
inline int SetBackgroundColor(int /*red*/, int /*green*/, int /*blue*/) { return 0; }
inline int SetDrawScreen(int /*screen*/) { return 0; }
inline int SetDragFileValidFlag(int /*flag*/) { return 0; }
inline int ScreenFlip() { return 0; }

// The manual's samples are only compiled.
int LoadGraph(const TCHAR* path, int notFor3d = FALSE);
int DrawExtendGraphF(float left, float top, float right, float bottom, int graph, int transparent);
int DrawStringF(float x, float y, const TCHAR* text, unsigned int color, unsigned int edgeColor = 0);

}  // namespace DxLib
// NOLINTEND(readability-identifier-naming)

using namespace DxLib;
