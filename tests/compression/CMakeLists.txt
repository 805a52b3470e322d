find_package(ZLIB REQUIRED)
butai_add_test(compression SOURCES inflate_test.cpp LIBRARIES butai::compression ZLIB::ZLIB SANITIZE asan)
