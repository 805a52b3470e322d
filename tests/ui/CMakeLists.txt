butai_add_test(ui
  SOURCES
    controls_test.cpp generated_test.cpp lists_test.cpp live_test.cpp menus_test.cpp message_box_test.cpp
    navigation_test.cpp text_field_devices_test.cpp text_field_test.cpp tiled_screen_test.cpp widgets_test.cpp
  LIBRARIES butai::butai
  SANITIZE asan
  DEPENDS butai)

set(layouts "${PROJECT_SOURCE_DIR}/tests/tiled/data/layouts")
set(plain "${CMAKE_CURRENT_BINARY_DIR}/generated/plain")
foreach(name awkward_names options_1_11 paved status_2015)
  butai_add_layout(ui-tests "${layouts}/${name}.tmx")
  butai_add_layout(ui-tests "${layouts}/${name}.tmx"
    TEMPLATE plain CLASS plain_${name} OUTPUT "${plain}/plain_${name}.hpp")
endforeach()
butai_add_layout(ui-tests data/every_value.tmx)
butai_add_layout(ui-tests data/every_value.tmx
  TEMPLATE plain CLASS plain_every_value OUTPUT "${plain}/plain_every_value.hpp")
butai_add_layout(ui-tests data/slider.tmx TEMPLATE data/slider.template)
set(inventory "${PROJECT_SOURCE_DIR}/assets/menus/inventory.tmx")
butai_add_layout(ui-tests "${inventory}")
butai_add_layout(ui-tests "${inventory}" TEMPLATE plain CLASS plain_inventory OUTPUT "${plain}/plain_inventory.hpp")
butai_add_layout(ui-tests "${inventory}"
  TEMPLATE data/unaware.template CLASS UnawareInventory OUTPUT "${plain}/unaware_inventory.hpp")
target_compile_definitions(ui-tests PRIVATE BUTAI_COMPILER="${CMAKE_CXX_COMPILER}" BUTAI_PLAIN_DIR="${plain}")

# A class follows its source if that exists. This one is made from a copy that is gone, so it follows the test's own.
set(live "${CMAKE_CURRENT_BINARY_DIR}/generated/ui-tests/live")
_butai_find_command(tool ui-tests)
add_custom_command(OUTPUT "${live}.hpp"
  COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/data/live.tmx" "${live}.tmx"
  COMMAND "${tool}" gen "${live}.tmx" -o "${live}.hpp" --disposable
  COMMAND "${CMAKE_COMMAND}" -E rm "${live}.tmx"
  COMMAND "${CMAKE_COMMAND}" -E touch "${live}.hpp"
  DEPENDS "${tool}" data/live.tmx
  VERBATIM)
add_custom_target(ui-live-layout DEPENDS "${live}.hpp")
add_dependencies(ui-tests ui-live-layout)
add_dependencies(butai-generated ui-live-layout)
