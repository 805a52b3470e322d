butai_add_module(characters
  SOURCES
    character.cpp character_audio.cpp character_boxes.cpp character_drawing.cpp character_system.cpp sheet_slot_image.cpp
    slot_images.cpp slot_item.cpp
  HEADERS scene/character.hpp
  PUBLIC butai::assets butai::audio butai::core butai::gfx butai::rig butai::scene_tree
  PRIVATE butai::scene_audio)
# A game with no sheets in its slots links no reader of them.
butai_join_apart(butai_characters "^sheet_slot_image")
