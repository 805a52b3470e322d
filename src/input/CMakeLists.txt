butai_add_module(input
  SOURCES input.cpp
  PUBLIC butai::core)
