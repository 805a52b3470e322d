butai_add_module(input
  SOURCES bindings.cpp control_names.cpp gamepads.cpp input.cpp pointers.cpp touch_areas.cpp typing.cpp
  PUBLIC butai::core)
