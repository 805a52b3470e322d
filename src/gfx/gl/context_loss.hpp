#pragma once

#ifdef __EMSCRIPTEN__
#include <emscripten/html5_webgl.h>
#endif

/// A browser may take a context away at any moment. Calls then do nothing, and queries fail.
namespace butai::gfx {

#ifdef __EMSCRIPTEN__
inline bool glContextCanBeLost() { return true; }
inline bool glContextIsLost() { return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context()); }
#else
inline bool glContextCanBeLost() { return false; }
inline bool glContextIsLost() { return false; }
#endif

}  // namespace butai::gfx
