// Foxfire, Butai's demo game. docs/demo.md says in which order to read it.

#include <cstdio>
#include <filesystem>

#include <butai/core/path.hpp>
#include <butai/image/image.hpp>

#include "game.hpp"

namespace {

/// For a machine with no display.
int saveTitlePicture(butai::App& app) {
  app.assets().finish();
  app.step(10, 0.1);
  std::error_code unknown;  // The working directory then serves.
  const std::string file = butai::path::fromNative(std::filesystem::temp_directory_path(unknown) / "butai-demo.png");
  if (const butai::Result<> saved = butai::savePng(file, app.screenshot()); !saved) {
    std::fprintf(stderr, "butai: %s\n", saved.error().message().c_str());
    return 1;
  }
  std::printf("There is no display, so the picture was saved as %s\n", file.c_str());
  return 0;
}

}  // namespace

int main() {
  // Its files are beside the program in a build, or in an installed Butai's share. The checkout's are the ones to edit.
  const std::string here = butai::path::programFolder();
  std::vector<std::string> folders = {here + "/assets", here + "/../share/butai/assets"};
  if (!butai::isShipped()) folders.insert(folders.begin(), "assets");
  butai::App app({.title = "Foxfire",
                  .background = butai::Color::rgb(0x1f1d42),
                  .assets = {.folders = folders},
                  .saves = {.id = "butai.foxfire"}});
  demo::startGame(app);
  if (app.status() && !app.hasWindow() && !app.scripted()) return saveTitlePicture(app);
  return app.run();
}
