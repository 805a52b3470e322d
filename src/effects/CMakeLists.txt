butai_add_module(effects
  SOURCES blur_passes.cpp color_passes.cpp effect_chain.cpp
  PUBLIC butai::assets butai::core butai::gfx)
