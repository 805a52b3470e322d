#pragma once

// The one place that knows where OpenGL's functions come from. The rest of this folder keeps to those of ES 3.0.

#include <epoxy/gl.h>

namespace butai::gfx {

inline bool isDesktopGl() { return epoxy_is_desktop_gl(); }

/// Only on the desktop.
inline void multiDrawTriangles(const GLsizei* counts, const void* const* offsets, GLsizei ranges) {
  glMultiDrawElements(GL_TRIANGLES, counts, GL_UNSIGNED_INT, offsets, ranges);
}

}  // namespace butai::gfx
