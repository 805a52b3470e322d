find_package(SDL3 CONFIG REQUIRED)
butai_add_test(saves
  SOURCES app_saves_test.cpp interrupted_test.cpp recovery_test.cpp slots_test.cpp values_test.cpp
  LIBRARIES butai::butai SDL3::SDL3
  SANITIZE asan)
