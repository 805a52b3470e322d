butai_add_module(characters
  SOURCES character.cpp character_audio.cpp character_system.cpp
  HEADERS scene/character.hpp
  PUBLIC butai::assets butai::audio butai::core butai::gfx butai::rig butai::scene_tree
  PRIVATE butai::scene_audio)
