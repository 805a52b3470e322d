butai_add_module(flipbook
  SOURCES flipbook.cpp flipbook_frames.cpp
  HEADERS scene/flipbook.hpp
  PUBLIC butai::core butai::scene_tree)
