# The npm package. The target butai-rig-npm leaves butai-rig.tgz, and its content in npm/butai-rig.

add_executable(butai-rig-wasm host.cpp)
set_target_properties(butai-rig-wasm PROPERTIES OUTPUT_NAME butai-rig SUFFIX .wasm)

# A page waits for each byte, so the modules are compiled again, for size and to be optimised as one program.
set(kernels "${PROJECT_SOURCE_DIR}/src/rig/kernels/kernels.cpp")
set(targets butai-rig-wasm)
foreach(module rig_c_static rig json core)
  get_target_property(folder butai_${module} SOURCE_DIR)
  get_target_property(sources butai_${module} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(TRANSFORM sources PREPEND "${folder}/")
  add_library(butai-npm-${module} STATIC ${sources})
  set_target_properties(butai-npm-${module} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(butai-rig-wasm PRIVATE butai-npm-${module})
  list(APPEND targets butai-npm-${module})
endforeach()
foreach(target IN LISTS targets)
  butai_compile_options(${target})
  target_include_directories(${target} SYSTEM PRIVATE "${BUTAI_HIGHWAY_INCLUDE_DIR}" "${BUTAI_RAPIDJSON_INCLUDE_DIR}")
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(${target} PRIVATE HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY)
  target_compile_options(${target} PRIVATE -Oz -flto)
  target_link_libraries(${target} PRIVATE fmt::fmt glm::glm-header-only tl::expected)
endforeach()
# At -Oz they take a third longer. Left to choose what to inline, the compiler makes them much smaller and no slower.
set_source_files_properties("${kernels}" PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-Os;-fno-vectorize;-fno-slp-vectorize;-fno-unroll-loops"
  COMPILE_DEFINITIONS "always_inline=nodebug;flatten=nodebug")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/runtime/c-api.ts)
file(READ src/runtime/c-api.ts declarations)
string(REGEX MATCHALL "butai_[a-z_]+" functions "${declarations}")
list(JOIN functions ",_" functions)
set(disk_files _ZN5butai9diskFilesEv)
target_compile_definitions(butai-rig-wasm PRIVATE "BUTAI_DISK_FILES_SYMBOL=\"${disk_files}\"")
target_link_options(butai-rig-wasm PRIVATE
  # Small functions compress better than the large ones that inlining each only caller's would give.
  -Os -Wl,-mllvm,-inline-threshold=-15000 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60,-Oz,-tnh
  -sMALLOC=emmalloc -Wno-version-check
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
