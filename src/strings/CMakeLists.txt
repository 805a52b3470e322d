butai_add_module(strings
  SOURCES
    csv_reader.cpp language_tags.cpp lines.cpp plural_rules.cpp po_reader.cpp string_table.cpp strings.cpp
  PUBLIC butai::assets butai::core
  PRIVATE butai::text)
# Every game has a Strings. One that shows no text links no font library, and one with no tables no reader.
butai_join_apart(butai_strings "^(csv_reader|po_reader|string_table)")
set_source_files_properties(strings.cpp language_tags.cpp PROPERTIES UNITY_GROUP always)
