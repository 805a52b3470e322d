butai_add_test(assets
  SOURCES asset_names_test.cpp assets_test.cpp downloads_test.cpp rig_loading_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan tsan)

butai_add_program(place-report SOURCES place_report.cpp LIBRARIES butai::butai)
target_compile_definitions(place-report PRIVATE NDEBUG)
butai_add_program(packed-game SOURCES packed_game.cpp LIBRARIES butai::butai)
butai_add_test(shipping SOURCES shipping_test.cpp LIBRARIES butai::archive DEPENDS packed-game place-report)
