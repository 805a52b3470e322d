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
# Forced to inline all, as for native code, they would be much larger; and at -Oz, slower.
set_source_files_properties("${kernels}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-Os;-fno-vectorize;-fno-slp-vectorize;-fno-unroll-loops;-mllvm=-inline-threshold=45;-mllvm=-inlinehint-threshold=45"
  COMPILE_DEFINITIONS "BUTAI_SMALL_KERNELS;always_inline=nodebug;flatten=nodebug")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/runtime/c-api.ts)
file(READ src/runtime/c-api.ts declarations)
string(REGEX MATCHALL "butai_[a-z_]+" functions "${declarations}")
list(JOIN functions ",_" functions)
target_link_options(butai-rig-wasm PRIVATE
  -O1 --profiling-funcs -Wl,--lto-O2,-mllvm,-inline-threshold=-15000 -sMALLOC=emmalloc -sGLOBAL_BASE=1024
  --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=4MB -sSTACK_SIZE=1MB -sFILESYSTEM=0
  "-sEXPORTED_FUNCTIONS=_malloc,_free,_${functions}" -Wl,--wrap=_ZN5butai9diskFilesEv)

# Many small functions, sorted so that a template's copies lie together, compress better than fewer large ones. So
# neither the linker above nor this inlines a function merely because it has one caller.
find_program(BUTAI_WASM_OPT wasm-opt HINTS "${PROJECT_SOURCE_DIR}/.deps-web/binaryen/bin" "${EMSCRIPTEN_ROOT_PATH}/../bin"
  REQUIRED)
add_custom_command(TARGET butai-rig-wasm POST_BUILD
  COMMAND "${BUTAI_WASM_OPT}" $<TARGET_FILE:butai-rig-wasm> -o $<TARGET_FILE:butai-rig-wasm>
    --enable-bulk-memory --enable-exception-handling --enable-multivalue --enable-nontrapping-float-to-int
    --enable-reference-types --enable-simd --low-memory-unused --zero-filled-memory --traps-never-happen
    --one-caller-inline-max-function-size=15 -Oz --reorder-functions-by-name --strip-producers
  VERBATIM)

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
