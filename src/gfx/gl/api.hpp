#pragma once

// The one place that knows where OpenGL's functions come from. The rest of this folder keeps to those of ES 3.0.

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

namespace butai::gfx {

#ifdef __EMSCRIPTEN__
constexpr bool kMayBeDesktopGl = false;
inline bool isDesktopGl() { return false; }
inline void multiDrawTriangles(const GLsizei* /*counts*/, const void* const* /*offsets*/, GLsizei /*ranges*/) {}
#else
constexpr bool kMayBeDesktopGl = true;
inline bool isDesktopGl() { return epoxy_is_desktop_gl(); }

/// Only on the desktop.
inline void multiDrawTriangles(const GLsizei* counts, const void* const* offsets, GLsizei ranges) {
  glMultiDrawElements(GL_TRIANGLES, counts, GL_UNSIGNED_INT, offsets, ranges);
}
#endif

}  // namespace butai::gfx
