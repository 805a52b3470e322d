butai_add_test(model
  SOURCES long_steps_test.cpp posing_test.cpp reading_test.cpp tracks_test.cpp
  LIBRARIES butai::model butai::json
  SANITIZE asan)

butai_add_fuzzer(model SOURCES fuzz_model.cpp LIBRARIES butai::model)
