#pragma once

#if defined(__linux__) && __has_include(<X11/Xlib.h>)
#define BUTAI_HAS_XLIB 1

#include <memory>

#include <SDL3/SDL_loadso.h>
#include <X11/Xlib.h>

namespace butai {

/// The copy of Xlib that SDL has loaded. A game does not link it, so that it also runs where there is none.
struct Xlib {
  template <class Function>
  Function* find(const char* name) {
    auto* found = library ? reinterpret_cast<Function*>(SDL_LoadFunction(library.get(), name)) : nullptr;
    isWhole = isWhole && found != nullptr;
    return found;
  }

  std::unique_ptr<SDL_SharedObject, decltype(&SDL_UnloadObject)> library{SDL_LoadObject("libX11.so.6"),
                                                                         SDL_UnloadObject};
  bool isWhole = true;
  // NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define BUTAI_XLIB(name) decltype(::name)* name = find<decltype(::name)>(#name)
  BUTAI_XLIB(XCloseIM);
  BUTAI_XLIB(XCreateIC);
  BUTAI_XLIB(XCreateSimpleWindow);
  BUTAI_XLIB(XDestroyIC);
  BUTAI_XLIB(XDestroyWindow);
  BUTAI_XLIB(XFilterEvent);
  BUTAI_XLIB(XFree);
  BUTAI_XLIB(XGetIMValues);
  BUTAI_XLIB(XGetSelectionOwner);
  BUTAI_XLIB(XInternAtom);
  BUTAI_XLIB(XLocaleOfIM);
  BUTAI_XLIB(XOpenIM);
  BUTAI_XLIB(XPutBackEvent);
  BUTAI_XLIB(XSetICFocus);
  BUTAI_XLIB(XSetICValues);
  BUTAI_XLIB(XSetIMValues);
  BUTAI_XLIB(XSetLocaleModifiers);
  BUTAI_XLIB(XUnsetICFocus);
  BUTAI_XLIB(XVaCreateNestedList);
  BUTAI_XLIB(Xutf8LookupString);
  BUTAI_XLIB(Xutf8ResetIC);
#undef BUTAI_XLIB
};

}  // namespace butai

#endif
