# The viewer in the browser. The target butai-viewer leaves it in site/viewer.

set(site "${PROJECT_BINARY_DIR}/site/viewer")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts style/*.css "${PROJECT_SOURCE_DIR}/assets/fox/fox.*")
add_custom_command(OUTPUT "${site}/licenses.txt"
  COMMAND "${BUTAI_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/build.ts" "${PROJECT_BINARY_DIR}/npm/butai-rig" "${site}"
  DEPENDS "${PROJECT_BINARY_DIR}/butai-rig.tgz" "${PROJECT_SOURCE_DIR}/package-lock.json" build.ts icon.svg index.html
    ${sources}
  COMMENT "Bundling the viewer"
  VERBATIM)
add_custom_target(butai-viewer ALL DEPENDS "${site}/licenses.txt")
add_dependencies(butai-viewer butai-rig-npm)
