find_package(libzip CONFIG REQUIRED)

butai_add_module(archive
  SOURCES archives.cpp mount.cpp pack.cpp zip_file.cpp
  PUBLIC butai::core
  PRIVATE libzip::zip)
# A game only reads.
butai_join_apart(butai_archive "^pack")
