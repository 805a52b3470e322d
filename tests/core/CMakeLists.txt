butai_add_test(core
  SOURCES alpha_evidence_test.cpp files_test.cpp json_test.cpp values_test.cpp workers_test.cpp
  LIBRARIES butai::core butai::json
  SANITIZE asan tsan)
