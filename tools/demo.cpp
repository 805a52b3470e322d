#include "demo.hpp"

#include "bundled.hpp"
#include "view.hpp"

namespace butai::tool {

Result<> showDemo() {
  return viewFile({.file = bundledPath("assets/fox/fox.json"), .background = Color::rgb(0x8fc1c9)});
}

}  // namespace butai::tool
