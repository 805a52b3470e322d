butai_add_module(scripts
  SOURCES coroutine.cpp node_waits.cpp run.cpp waits.cpp
  PUBLIC butai::app butai::core
  PRIVATE butai::characters butai::scene_tree butai::space butai::ui)
# A game whose scripts wait for no character, model or widget links none.
butai_join_apart(butai_scripts "^node_waits")
