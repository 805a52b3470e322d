# A private layer over zlib, apart from core, which links no library.
find_package(ZLIB REQUIRED)
butai_add_module(compression SOURCES inflate.cpp PUBLIC butai::core PRIVATE ZLIB::ZLIB)
