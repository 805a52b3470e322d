butai_add_test(core
  SOURCES files_test.cpp json_test.cpp values_test.cpp workers_test.cpp write_file_test.cpp
  LIBRARIES butai::core butai::json
  SANITIZE asan tsan)
