#pragma once

#include "support/game.hpp"

namespace butai::test {

/// The rig in data/: a red card of 40 x 20 about the origin, and over it a green one of 10 x 10 on the bone "arm",
/// 10 to the right. The empty slot "hand" lies between them.
inline std::string cardsFile(std::string_view extension = ".json") {
  return sourcePath("tests/support/data/cards" + std::string(extension));
}

inline std::string foxFile() { return sourcePath("assets/fox/fox.json"); }

/// Copies the rig into a folder, for a test that changes it.
inline void copyCards(const TempFolder& folder) {
  for (const std::string extension : {".json", ".atlas", ".png"}) {
    (void)folder.write("cards" + extension, readText(cardsFile(extension)));
  }
}

inline std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
  return text.replace(text.find(part), part.size(), replacement);
}

inline Ref<Character> addCharacter(Stage& stage, const AssetArg<TexturedRig>& rig, Vec2 position = {50, 50}) {
  Ref<Character> character = stage.add<Character>(rig);
  character->setPosition(position);
  return character;
}

}  // namespace butai::test
