butai_add_test(xml SOURCES document_test.cpp LIBRARIES butai::xml SANITIZE asan)
