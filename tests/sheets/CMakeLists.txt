butai_add_test(sheets
  SOURCES sheet_reading_test.cpp
  LIBRARIES butai::sheets
  SANITIZE asan)
butai_add_fuzzer(sheet SOURCES fuzz_sheet.cpp LIBRARIES butai::scene butai_test_support)
