find_package(libzip CONFIG REQUIRED)
butai_add_test(archive SOURCES archive_test.cpp LIBRARIES butai::archive libzip::zip SANITIZE asan tsan)
