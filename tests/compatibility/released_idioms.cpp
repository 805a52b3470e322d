// What the first release's manual and demo wrote, and no frozen program does. It only has to compile.

#include <butai/butai.hpp>

constexpr butai::Transition kFade{.fade = 0.5};
static_assert(kFade.fade > kFade.delay);

struct Script {
  std::string text;
};

template <>
struct butai::AssetLoader<Script> {
  static Result<Script> load(Loading& loading) { return Script{loading.path()}; }
};
