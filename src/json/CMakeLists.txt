# A private layer over RapidJSON that gives every JSON reader and writer the same limits and messages.
butai_add_module(json SOURCES reader.cpp writer.cpp PUBLIC butai::core)
target_include_directories(butai_json SYSTEM PUBLIC "$<BUILD_INTERFACE:${BUTAI_RAPIDJSON_INCLUDE_DIR}>")
