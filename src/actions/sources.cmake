# Every node runs actions, and they move nodes, so src/scene builds these into its own library.
set(action_sources
  animate.cpp changes.cpp channel.cpp easing.cpp effect_actions.cpp plan.cpp runner.cpp steps.cpp task_tree.cpp)
list(TRANSFORM action_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
