find_package(libzip CONFIG REQUIRED)

set(mount mount.cpp)
set(inflater "")
if(EMSCRIPTEN)
  find_package(ZLIB REQUIRED)
  set(mount web/mount.cpp)
  set(inflater ZLIB::ZLIB)
  set_source_files_properties(${mount} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

butai_add_module(archive
  SOURCES archives.cpp ${mount} pack.cpp zip_file.cpp
  PUBLIC butai::core
  PRIVATE libzip::zip ${inflater})
# A game only reads.
butai_join_apart(butai_archive "^pack")
