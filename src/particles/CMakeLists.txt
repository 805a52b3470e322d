butai_add_module(particles
  SOURCES
    blocks.cpp cocos_reader.cpp effect_loader.cpp effect_reader.cpp effect_validation.cpp embedded_image.cpp
    emitter_state.cpp particles.cpp quad_builder.cpp radial_motion.cpp spawn.cpp
  HEADERS scene/particle_effect.hpp scene/particles.hpp
  PUBLIC butai::assets butai::core butai::scene_tree
  PRIVATE butai::compression butai::gfx butai::json butai::xml)
