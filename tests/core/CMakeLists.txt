butai_add_test(core
  SOURCES alpha_evidence_test.cpp byte_reader_test.cpp encodings_test.cpp files_test.cpp letter_case_test.cpp
    polygon_test.cpp shelf_packer_test.cpp throwing_jobs_test.cpp values_test.cpp workers_test.cpp write_file_test.cpp
  LIBRARIES butai::core butai::json
  SANITIZE asan tsan)
