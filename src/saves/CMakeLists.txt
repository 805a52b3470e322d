butai_add_module(saves
  SOURCES
    fields.cpp file_name.cpp open_store.cpp saves.cpp storage.cpp store.cpp store_files.cpp store_format.cpp thumbnail.cpp
    timestamp.cpp unknown_members.cpp value.cpp
  PUBLIC butai::core butai::image
  PRIVATE butai::json)
