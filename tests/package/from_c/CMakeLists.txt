cmake_minimum_required(VERSION 3.22)
project(FromC LANGUAGES C)

find_package(Butai 0.1 REQUIRED COMPONENTS rig_c)
if(TARGET butai::core)
  message(FATAL_ERROR "The component rig_c gave more than it needs")
endif()
add_executable(walk ../walk.c)
target_link_libraries(walk PRIVATE butai::rig_c)
