#include "demo.hpp"

#include "butai/app/app.hpp"
#include "view.hpp"

namespace butai::tool {

Result<> showDemo() {
  // An App's default folders include `assets` beside the program.
  std::string fox = App({.output = Output::None}).assets().resolve("fox/fox.json");
  return viewFile({.file = std::move(fox), .background = Color::rgb(0x8fc1c9)});
}

}  // namespace butai::tool
