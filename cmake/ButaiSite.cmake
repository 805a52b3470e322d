# What the web build shares with its games, in share/butai/web; and site/, which holds the demo and the examples.

# Cached, for the games of a project that holds this one.
set(BUTAI_WEB_DIR "${PROJECT_BINARY_DIR}/share/butai/web" CACHE INTERNAL "")
set(butai_site "${PROJECT_BINARY_DIR}/site")

file(GLOB page_files RELATIVE "${PROJECT_SOURCE_DIR}/web" CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/web/page/*")
set(copies "")
foreach(file IN LISTS page_files)
  add_custom_command(OUTPUT "${BUTAI_WEB_DIR}/${file}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/web/${file}" "${BUTAI_WEB_DIR}/${file}"
    DEPENDS "${PROJECT_SOURCE_DIR}/web/${file}"
    VERBATIM)
  list(APPEND copies "${BUTAI_WEB_DIR}/${file}")
endforeach()
add_custom_target(butai-page ALL DEPENDS ${copies})

_butai_copy_debian_font("${BUTAI_WEB_DIR}/fonts" "${BUTAI_LICENCE_DIR}")

if(NOT BUTAI_BUILD_EXAMPLES)
  return()
endif()

# One set of assets serves every page. It has the fonts that the same programs find on Debian.
_butai_find_command(tool "The site")
file(COPY "${BUTAI_LICENCE_DIR}/" DESTINATION "${butai_site}/licenses")
_butai_fallback_fonts(fonts)
set(emoji /usr/share/fonts/truetype/noto/NotoColorEmoji.ttf)
if(EXISTS ${emoji})
  list(APPEND fonts --fallback-font=${emoji})
  _butai_copy_licence("${butai_site}/licenses/noto-color-emoji" /usr/share/doc/fonts-noto-color-emoji/copyright)
endif()
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS assets/* demo/*.cpp examples/*.cpp)
add_custom_command(OUTPUT "${butai_site}/data/assets.json"
  COMMAND "${tool}" pack assets --for web -o "${butai_site}/data" ${fonts} --letters-from demo --letters-from examples
  DEPENDS "${tool}" ${inputs}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Packing the site's assets"
  VERBATIM)
add_custom_target(butai-site-assets DEPENDS "${butai_site}/data/assets.json")

# butai_add_to_site(TARGET FOLDER TITLE) defines TARGET-page, which plays TARGET in that folder of the site.
function(butai_add_to_site target folder title)
  _butai_web_program(program ${target})
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${butai_site}" NORMALIZE)
  file(RELATIVE_PATH data "${folder}" "${butai_site}/data")
  add_custom_target(${target}-page ALL
    COMMAND "${CMAKE_COMMAND}" "-DBUTAI_WEB_DIR=${BUTAI_WEB_DIR}" "-DTO=${folder}" "-DPROGRAM=${program}" "-DTITLE=${title}"
      "-DDATA=${data}/" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ButaiWeb.cmake"
    VERBATIM)
  add_dependencies(${target}-page ${target} butai-page butai-site-assets)
endfunction()
