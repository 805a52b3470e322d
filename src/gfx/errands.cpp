#include "gfx/errands.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

#include "butai/core/internal/thread_priority.hpp"

namespace butai::gfx {

Errands::Errands(std::unique_ptr<SharedContext> context) : context_(std::move(context)) {
  thread_.submit(runInBackground);
}

bool Errands::driverNeedsContext() {
  // A software driver clears new storage at once, which takes many milliseconds for a large picture.
  const auto* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return name != nullptr && std::string_view(name).starts_with("llvmpipe") &&
         (!epoxy_is_desktop_gl() || epoxy_has_gl_extension("GL_ARB_texture_storage"));
}

std::shared_ptr<TextureStorage> Errands::makeStorage(GlObject texture, IVec2 size, bool mipmaps) {
  auto storage = std::make_shared<TextureStorage>();
  storage->texture = std::move(texture);
  storage->hasLevels = mipmaps;
  thread_.submit([context = context_.get(), storage, size] {
    if (context->setCurrent(true)) {
      const auto levels = storage->hasLevels ? std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))) : 1;
      glBindTexture(GL_TEXTURE_2D, storage->texture.id());
      // Mesa's glTexImage2D would hold a lock that the main thread's drawing needs.
      glTexStorage2D(GL_TEXTURE_2D, static_cast<GLsizei>(levels), GL_RGBA8, size.x, size.y);
      glBindTexture(GL_TEXTURE_2D, 0);
      glFinish();
      storage->isMade = glGetError() == GL_NO_ERROR;
      (void)context->setCurrent(false);
    }
    storage->isSettled = true;
  });
  return storage;
}

void Errands::discard(Image image) {
  thread_.submit([dropped = std::move(image)] {});
}

}  // namespace butai::gfx
