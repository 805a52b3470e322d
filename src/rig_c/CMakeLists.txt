butai_add_module(rig_c_static
  SOURCES
    alpha.cpp bones.cpp bounds.cpp calls.cpp crowds.cpp drawing.cpp entries.cpp events.cpp ids.cpp joined_list.cpp
    loading.cpp puppets.cpp rig_info.cpp slots.cpp snapshots.cpp tracks.cpp
  PRIVATE butai::core butai::rig)
set_target_properties(butai_rig_c_static PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set(targets butai_rig_c_static)

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT EMSCRIPTEN AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  include(shared_library.cmake)
  list(APPEND targets butai_rig_c)
endif()
if(NOT PROJECT_IS_TOP_LEVEL AND NOT BUTAI_INSTALL)
  set_target_properties(${targets} PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
