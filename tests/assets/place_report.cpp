// Prints what a game would take as its defaults where this program lies. It is built with NDEBUG.

#include <cstdio>

#include "butai/app/app.hpp"

int main() {
  butai::App app({.output = butai::Output::None});
  const butai::Bytes text = app.assets().files().read(app.assets().resolve("which.txt")).value_or(butai::Bytes());
  std::printf("%s, %s, release %s, debug %s", std::string(butai::asText(text)).c_str(),
              butai::isShipped() ? "shipped" : "developed", butai::AssetOptions().hotReload ? "on" : "off",
              butai::detail::reloadsByDefault(true) ? "on" : "off");
}
