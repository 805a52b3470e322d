#pragma once

#include "demo/level.hpp"
#include "demo/title.hpp"
#include "demo/village.hpp"
#include "player.hpp"
#include "support/files.hpp"

namespace demo::test {

inline AppOptions headless(std::shared_ptr<SaveStorage> saves = SaveStorage::inMemory(), Output output = Output::None) {
  return {.output = output,
          .assets = {.folders = {butai::test::sourcePath("assets")}},
          .saves = {.storage = std::move(saves)}};
}

/// Goes past the title and the opening, straight to the Level or to a place in the Village.
template <class T, class... Place>
SharedStory begin(Player& player, Place... place) {
  player.arriveAt<Title>();
  const auto story = std::make_shared<Story>();
  story->name = "Kon";
  story->chapter = Chapter::Search;
  player.app.change<T>({}, story, place...);
  player.arriveAt<T>();
  player.step(20);
  return story;
}

}  // namespace demo::test
