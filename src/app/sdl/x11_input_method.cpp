// SDL asks an XIM server for one style of composing in place: that in which the program also draws the status. A server
// that lacks it, as uim does, is left to compose in a window of its own. For such a server this file opens a second
// input context, in a style that it has, and gives SDL's queue the events that SDL would have made.

#include <algorithm>
#include <clocale>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_keyboard.h>
#include <SDL3/SDL_system.h>
#include <SDL3/SDL_timer.h>

#include "app/sdl/input_method.hpp"
#include "butai/core/internal/text.hpp"

// Last, for its macros.
#include "app/sdl/xlib.hpp"

#ifdef BUTAI_HAS_XLIB

namespace butai {
namespace {

class X11InputMethod final : public InputMethod {
 public:
  X11InputMethod(SDL_Window* window, Display* display, ::Window native)
      : window_(window), display_(display), native_(native) {
    if (x_.isWhole) connect();
    if (const XIMStyle style = server_ != nullptr ? styleToUse() : 0; style != 0) createContext(style);
    if (context_ == nullptr) return;
    SDL_SetX11EventHook([](void* self, XEvent* event) { return static_cast<X11InputMethod*>(self)->passes(*event); },
                        this);
  }
  ~X11InputMethod() override {
    typing_ = false;
    if (keyWindow_ != 0) SDL_SetX11EventHook(nullptr, nullptr);
    if (context_ != nullptr) x_.XDestroyIC(context_);
    if (server_ != nullptr) x_.XCloseIM(server_);
    if (keyWindow_ != 0) x_.XDestroyWindow(display_, keyWindow_);
    if (locale_ != nullptr) freelocale(locale_);
    SDL_FlushEvents(SDL_EVENT_TEXT_EDITING, SDL_EVENT_TEXT_INPUT);
  }
  X11InputMethod(const X11InputMethod&) = delete;
  X11InputMethod& operator=(const X11InputMethod&) = delete;

  [[nodiscard]] bool works() const { return context_ != nullptr; }

  void start(const SDL_Rect& caret) override {
    typing_ = true;
    owedSpot_ = {static_cast<short>(caret.x), static_cast<short>(caret.y + caret.h)};
    followFocus();
  }

  void stop() override {
    typing_ = false;
    owesReset_ = owesReset_ || !letters_.empty();
    SDL_StopTextInput(window_);
  }

  /// Xlib counts a composition's letters with `mblen`, and in the C locale would find only the first.
  void beforeEvents() override { gamesLocale_ = uselocale(locale_); }

  void afterEvents() override {
    // While Xlib sets a value or resets, it puts callbacks off until the next one comes, which never does if the
    // server is waiting for the answer to one. So those calls wait until the server has been quiet.
    constexpr Uint64 kQuietMilliseconds = 100;
    if (SDL_GetTicks() - lastHeard_ >= kQuietMilliseconds) {
      sendSpot();
      sendReset();
    }
    uselocale(gamesLocale_);
    if (!SDL_HasEvents(SDL_EVENT_TEXT_EDITING, SDL_EVENT_TEXT_INPUT)) queuedTexts_.clear();
    followFocus();
  }

 private:
  struct Letter {
    std::string text;
    bool inClause = false;
  };

  void sendSpot() {
    std::optional<XPoint> spot = std::exchange(owedSpot_, std::nullopt);
    if (!spot || context_ == nullptr) return;
    XVaNestedList list = x_.XVaCreateNestedList(0, XNSpotLocation, &*spot, nullptr);
    x_.XSetICValues(context_, XNPreeditAttributes, list, nullptr);
    x_.XFree(list);
  }

  void sendReset() {
    if (!std::exchange(owesReset_, false) || context_ == nullptr) return;
    x_.XFree(x_.Xutf8ResetIC(context_));
    letters_.clear();
  }

  void followFocus() {
    if (context_ == nullptr) {
      // The server has gone, and SDL can still type without it.
      if (typing_ && !SDL_TextInputActive(window_)) SDL_StartTextInput(window_);
      return;
    }
    const bool wantsFocus = typing_ && SDL_GetKeyboardFocus() == window_;
    if (std::exchange(hasFocus_, wantsFocus) != wantsFocus) (wantsFocus ? x_.XSetICFocus : x_.XUnsetICFocus)(context_);
  }

  /// Each callback begins with this.
  static X11InputMethod& from(XPointer self) {
    auto& method = *reinterpret_cast<X11InputMethod*>(self);
    method.lastHeard_ = SDL_GetTicks();
    return method;
  }
  XIMCallback callback(XIMProc function) { return {reinterpret_cast<XPointer>(this), function}; }

  /// Xlib takes the language from the C locale, which is the game's and so is put back.
  void connect() {
    const std::string before = std::setlocale(LC_CTYPE, nullptr);
    const char* modifiers = std::setlocale(LC_CTYPE, "") != nullptr ? x_.XSetLocaleModifiers("") : nullptr;
    constexpr std::string_view kNaming = "@im=";
    if (modifiers != nullptr && std::string_view(modifiers).starts_with(kNaming)) {
      const std::string selection = std::string("@server=") + (modifiers + kNaming.size());
      serverWindow_ = x_.XGetSelectionOwner(display_, x_.XInternAtom(display_, selection.c_str(), False));
    }
    if (serverWindow_ != 0) server_ = x_.XOpenIM(display_, nullptr, nullptr, nullptr);
    std::setlocale(LC_CTYPE, before.c_str());
  }

  /// 0 where SDL does as well.
  XIMStyle styleToUse() const {
    XIMStyles* styles = nullptr;
    const bool isUtf8 = lowerAscii(x_.XLocaleOfIM(server_)).find("utf") != std::string::npos;
    if (!isUtf8 || x_.XGetIMValues(server_, XNQueryInputStyle, &styles, nullptr) != nullptr || styles == nullptr)
      return 0;
    const auto has = [all = std::span(styles->supported_styles, styles->count_styles)](XIMStyle style) {
      return std::ranges::find(all, style) != all.end();
    };
    constexpr XIMStyle kOwn = XIMPreeditCallbacks | XIMStatusNothing;
    const bool helps = has(kOwn) && !has(XIMPreeditCallbacks | XIMStatusCallbacks);
    x_.XFree(styles);
    return helps ? kOwn : 0;
  }

  void createContext(XIMStyle style) {
    // Xlib finds a key's context by its window, and SDL's own has the game's. This one is never shown.
    keyWindow_ = x_.XCreateSimpleWindow(display_, native_, 0, 0, 1, 1, 0, 0, 0);
    XIMCallback lost = callback([](XIM, XPointer self, XPointer) { from(self).loseServer(); });
    x_.XSetIMValues(server_, XNDestroyCallback, &lost, nullptr);
    constexpr int kAnyLength = -1;
    XICCallback begun{reinterpret_cast<XPointer>(this), [](XIC, XPointer self, XPointer) {
                        from(self);
                        return kAnyLength;
                      }};
    XIMCallback done = callback([](XIM, XPointer self, XPointer) { from(self).endComposition(); });
    XIMCallback drawn = callback([](XIM, XPointer self, XPointer change) {
      from(self).redraw(*reinterpret_cast<XIMPreeditDrawCallbackStruct*>(change));
    });
    XIMCallback moved = callback([](XIM, XPointer self, XPointer change) {
      const auto& caret = *reinterpret_cast<XIMPreeditCaretCallbackStruct*>(change);
      X11InputMethod& method = from(self);
      if (caret.direction == XIMAbsolutePosition) method.sendComposition(caret.position);
    });
    XVaNestedList list = x_.XVaCreateNestedList(0, XNPreeditStartCallback, &begun, XNPreeditDoneCallback, &done,
                                                XNPreeditDrawCallback, &drawn, XNPreeditCaretCallback, &moved, nullptr);
    context_ = x_.XCreateIC(server_, XNInputStyle, style, XNClientWindow, native_, XNFocusWindow, keyWindow_,
                            XNPreeditAttributes, list, nullptr);
    x_.XFree(list);
  }

  /// Xlib tells only the newest connection, so the news is posted again for SDL's, which would crash at its next use.
  void loseServer() {
    server_ = nullptr;
    context_ = nullptr;
    endComposition();
    XEvent event{.xdestroywindow = {
                     .type = DestroyNotify, .display = display_, .event = serverWindow_, .window = serverWindow_}};
    x_.XPutBackEvent(display_, &event);
  }

  /// Whether SDL is to see an event. A key that the server has no use for comes back, addressed to `keyWindow_`.
  bool passes(XEvent& event) {
    const bool isKey = event.type == KeyPress || event.type == KeyRelease;
    if (!isKey || context_ == nullptr || (!typing_ && event.xkey.window != keyWindow_)) return true;
    if (event.type == KeyPress && event.xkey.window != keyWindow_) sendReset();
    lastHeard_ = SDL_GetTicks();
    event.xkey.window = keyWindow_;
    if (x_.XFilterEvent(&event, keyWindow_) != 0) return false;
    if (event.type == KeyPress && context_ != nullptr) sendText(event.xkey);
    event.xkey.window = native_;
    return event.xkey.keycode != 0;  // 0 only carries text.
  }

  void sendText(XKeyEvent& key) {
    std::string text(64, '\0');
    Status status = XBufferOverflow;
    for (KeySym symbol = 0; status == XBufferOverflow;) {
      const int length =
          x_.Xutf8LookupString(context_, &key, text.data(), static_cast<int>(text.size()), &symbol, &status);
      text.resize(static_cast<std::size_t>(length));
    }
    const bool isShortcut = key.keycode != 0 && (key.state & (ControlMask | Mod1Mask)) != 0;
    if (!typing_ || isShortcut || text.empty() || static_cast<unsigned char>(text[0]) < ' ' || text[0] == '\x7F')
      return;
    SDL_Event event{.text = {.type = SDL_EVENT_TEXT_INPUT, .text = queuedTexts_.emplace_back(std::move(text)).c_str()}};
    SDL_PushEvent(&event);
    // A server may begin the next composition before it commits the last.
    if (!letters_.empty()) sendComposition(caret_);
  }

  void redraw(const XIMPreeditDrawCallbackStruct& change) {
    const int count = static_cast<int>(letters_.size());
    const int first = std::clamp(change.chg_first, 0, count);
    const XIMText* drawn = change.text;
    // With no string, only the marks change.
    if (drawn == nullptr || drawn->string.multi_byte != nullptr || drawn->length == 0) {
      letters_.erase(letters_.begin() + first,
                     letters_.begin() + first + std::clamp(change.chg_length, 0, count - first));
    }
    const bool hasString = drawn != nullptr && drawn->encoding_is_wchar == 0 && drawn->string.multi_byte != nullptr;
    std::string_view rest = hasString ? drawn->string.multi_byte : "";
    for (auto at = letters_.begin() + first; !rest.empty(); ++at) {
      at = letters_.insert(at, {utf8Of(takeCharacter(rest).value_or(U'\uFFFD'))});
    }
    const std::span<Letter> marked = std::span(letters_).subspan(static_cast<std::size_t>(first));
    for (std::size_t i = 0; drawn != nullptr && drawn->feedback != nullptr && i < drawn->length && i < marked.size();
         ++i) {
      marked[i].inClause = (drawn->feedback[i] & (XIMReverse | XIMHighlight)) != 0;
    }
    sendComposition(change.caret);
  }

  void endComposition() {
    letters_.clear();
    sendComposition(0);
  }

  void sendComposition(int caret) {
    caret_ = caret;
    if (!typing_ || owesReset_) return;
    std::string& text = queuedTexts_.emplace_back();
    for (const Letter& letter : letters_) text += letter.text;
    const auto start = std::ranges::find(letters_, true, &Letter::inClause);
    const auto end = std::ranges::find(start, letters_.end(), false, &Letter::inClause);
    SDL_Event event{.edit = {.type = SDL_EVENT_TEXT_EDITING,
                             .text = text.c_str(),
                             .start = start != end ? static_cast<int>(start - letters_.begin()) : caret,
                             .length = static_cast<int>(end - start)}};
    SDL_PushEvent(&event);
  }

  Xlib x_;
  SDL_Window* window_;
  Display* display_;
  ::Window native_;
  locale_t locale_ = newlocale(LC_CTYPE_MASK, "", nullptr);
  locale_t gamesLocale_ = nullptr;
  ::Window keyWindow_ = 0;
  ::Window serverWindow_ = 0;
  XIM server_ = nullptr;
  XIC context_ = nullptr;
  bool typing_ = false;
  bool hasFocus_ = false;
  Uint64 lastHeard_ = 0;
  std::optional<XPoint> owedSpot_;
  bool owesReset_ = false;
  std::vector<Letter> letters_;  ///< Of the composition.
  int caret_ = 0;
  std::deque<std::string> queuedTexts_;  ///< What the events in SDL's queue point to.
};

}  // namespace

std::unique_ptr<InputMethod> openX11InputMethod(SDL_Window* window) {
  const SDL_PropertiesID properties = SDL_GetWindowProperties(window);
  auto* display =
      static_cast<Display*>(SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, nullptr));
  if (display == nullptr) return nullptr;
  const auto native = static_cast<::Window>(SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0));
  auto method = std::make_unique<X11InputMethod>(window, display, native);
  if (!method->works()) return nullptr;
  return method;
}

}  // namespace butai

#else

std::unique_ptr<butai::InputMethod> butai::openX11InputMethod(SDL_Window* /*window*/) { return nullptr; }

#endif
