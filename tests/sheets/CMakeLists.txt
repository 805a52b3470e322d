# Sprite sheets and bitmap fonts: their readers, and then what a game and the commands make of them.
butai_add_test(sheets SOURCES font_reading_test.cpp sheet_reading_test.cpp LIBRARIES butai::sheets butai::text SANITIZE asan)
butai_add_test(pictures
  SOURCES bitmap_text_test.cpp commands_test.cpp regions_test.cpp translucent_text_test.cpp
  LIBRARIES butai::butai
  DEPENDS butai)
butai_add_layout(pictures-tests data/regions.tmx)

butai_add_fuzzer(sheet SOURCES fuzz_sheet.cpp LIBRARIES butai::scene butai_test_support)
butai_add_fuzzer(bmfont SOURCES fuzz_bmfont.cpp LIBRARIES butai::scene butai_test_support)
