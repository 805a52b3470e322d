# The npm package. The target butai-rig-npm leaves butai-rig.tgz, and its content in npm/butai-rig.

add_executable(butai-rig-wasm host.cpp)
set_target_properties(butai-rig-wasm PROPERTIES OUTPUT_NAME butai-rig SUFFIX .wasm)
target_link_libraries(butai-rig-wasm PRIVATE butai::rig_c_static butai::core)
butai_compile_options(butai-rig-wasm)
target_compile_options(butai-rig-wasm PRIVATE $<$<CONFIG:Release>:-Oz>)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/runtime/c-api.ts)
file(READ src/runtime/c-api.ts declarations)
string(REGEX MATCHALL "butai_[a-z_]+" functions "${declarations}")
list(JOIN functions ",_" functions)
set(disk_files _ZN5butai9diskFilesEv)
target_compile_definitions(butai-rig-wasm PRIVATE "BUTAI_DISK_FILES_SYMBOL=\"${disk_files}\"")
target_link_options(butai-rig-wasm PRIVATE
  $<$<CONFIG:Release>:-Os>
  --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=4MB -sSTACK_SIZE=1MB -sFILESYSTEM=0
  "-sEXPORTED_FUNCTIONS=_malloc,_free,_${functions}" -Wl,--wrap=${disk_files})

find_program(BUTAI_NODE node HINTS "${PROJECT_SOURCE_DIR}/.deps-web/bin" REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts)
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/butai-rig.tgz"
  COMMAND "${BUTAI_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/build.ts"
    ${PROJECT_VERSION} $<TARGET_FILE:butai-rig-wasm> "${BUTAI_LICENCE_DIR}" "${PROJECT_BINARY_DIR}"
  DEPENDS butai-rig-wasm build.ts manifest.json README.md tsconfig.types.json ${sources}
    "${PROJECT_SOURCE_DIR}/docs/javascript.md"
  COMMENT "Packing butai-rig.tgz"
  VERBATIM)
add_custom_target(butai-rig-npm ALL DEPENDS "${PROJECT_BINARY_DIR}/butai-rig.tgz")
