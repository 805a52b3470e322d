butai_add_module(particles
  SOURCES
    birth.cpp cocos_reader.cpp effect.cpp effect_reader.cpp embedded_image.cpp fountain.cpp look.cpp particles.cpp
    steering.cpp store.cpp
  HEADERS scene/particle_effect.hpp scene/particles.hpp
  PUBLIC butai::assets butai::core butai::scene_tree
  PRIVATE butai::compression butai::gfx butai::json butai::xml)
