butai_add_module(sheets
  SOURCES aseprite.cpp json_reader.cpp names.cpp plist_reader.cpp sprite_sheet.cpp
  PUBLIC butai::core butai::rig
  PRIVATE butai::json butai::xml)
