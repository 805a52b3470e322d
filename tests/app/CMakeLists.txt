find_package(SDL3 CONFIG REQUIRED)
butai_add_test(app
  SOURCES app_test.cpp input_devices_test.cpp no_threads_test.cpp pictures_test.cpp requests_test.cpp
    transitions_test.cpp window_hooks_test.cpp
  LIBRARIES butai::butai SDL3::SDL3
  SANITIZE asan)
