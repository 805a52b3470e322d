# Makes a game for browsers into a folder that any static host can serve. For ButaiGame.cmake, and for Butai's own site.
# BUTAI_WEB_DIR holds the page, and the font that stands for the system's.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# Fills FOLDER with the page around the program at PROGRAM.js and PROGRAM.wasm. DATA leads from there to its assets.
function(_butai_write_page folder program title data)
  file(COPY "${BUTAI_WEB_DIR}/page" DESTINATION "${folder}" NO_SOURCE_PERMISSIONS PATTERN index.html EXCLUDE)
  foreach(kind js wasm)
    file(COPY_FILE "${program}.${kind}" "${folder}/game.${kind}" ONLY_IF_DIFFERENT)
  endforeach()
  file(SIZE "${program}.wasm" size)
  file(SHA256 "${program}.wasm" hash)
  string(SUBSTRING "${hash}" 0 16 hash)
  string(REPLACE "&" "&amp;" title "${title}")
  string(REPLACE "<" "&lt;" title "${title}")
  file(READ "${BUTAI_WEB_DIR}/page/index.html" page)
  string(REPLACE [[data-code-size=""]] "data-code-size=\"${size}\" data-code-version=\"${hash}\" data-assets=\"${data}\""
    page "${page}")
  string(REPLACE "<title>Butai<" "<title>${title}<" page "${page}")
  file(WRITE "${folder}/index.html" "${page}")
endfunction()

# Many small functions compress better than the large ones that inlining each into its only caller would give.
function(_butai_link_for_download target)
  target_link_options(${target} PRIVATE
    "$<$<NOT:$<CONFIG:Debug>>:-Os;-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=15>")
endfunction()

# Sets OUT to the folder and name of TARGET's two files, less their endings.
function(_butai_web_program out target)
  set(${out} "$<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>" PARENT_SCOPE)
endfunction()

# Sets OUT to the options of `butai pack` for these fallback fonts, or with none for Butai's own.
function(_butai_fallback_fonts out)
  set(fonts ${ARGN})
  if(NOT fonts AND EXISTS "${BUTAI_WEB_DIR}/fonts/ipaexg.ttf")
    set(fonts "${BUTAI_WEB_DIR}/fonts/ipaexg.ttf")
  endif()
  set(options "")
  foreach(font IN LISTS fonts)
    cmake_path(ABSOLUTE_PATH font NORMALIZE)
    list(APPEND options "--fallback-font=${font}")
  endforeach()
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# Sets OUT to the options of `butai pack` that keep the letters in the sources of this folder's targets so far, and
# in the headers beside them.
function(_butai_letters_of_sources out)
  set(options "")
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.(c|cc|cpp|cxx|h|hpp)$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source NORMALIZE)
      if(EXISTS "${source}")
        # Few projects list their headers.
        cmake_path(GET source PARENT_PATH folder)
        string(REGEX REPLACE "([[*?])" "[\\1]" folder "${folder}")
        file(GLOB headers "${folder}/*.h" "${folder}/*.hpp")
        list(APPEND options "${source}" ${headers})
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES options)
  list(TRANSFORM options PREPEND "--letters-from=")
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# The web's part of butai_install_game, whose ARG_ variables it reads.
function(_butai_install_web_game target)
  _butai_link_for_download(${target})
  set(staged "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}/staged")
  install(CODE "
    include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ButaiTiledProjects.cmake]==])
    file(REMOVE_RECURSE [==[${staged}]==])
    file(MAKE_DIRECTORY [==[${staged}]==])")
  foreach(folder IN LISTS ARG_ASSETS)
    string(REGEX REPLACE "/+$" "" folder "${folder}")
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cmake_path(GET folder FILENAME name)
    # A game looks for a file both beside itself and in `assets` there, so one folder serves for all.
    set(copy "${staged}/${name}")
    if(name STREQUAL assets)
      set(copy "${staged}")
    endif()
    install(CODE "
      file(COPY [==[${folder}/]==] DESTINATION [==[${copy}]==])
      _butai_copy_tiled_projects([==[${folder}]==] [==[${copy}]==])")
  endforeach()

  _butai_find_command(tool butai_install_game)
  _butai_fallback_fonts(fonts ${ARG_FALLBACK_FONTS})
  _butai_letters_of_sources(letters)
  _butai_web_program(program ${target})
  if(NOT DEFINED ARG_TITLE)
    set(ARG_TITLE "${PROJECT_NAME}")
  endif()
  install(CODE "
    include([==[${CMAKE_CURRENT_FUNCTION_LIST_FILE}]==])
    set(BUTAI_WEB_DIR [==[${BUTAI_WEB_DIR}]==])
    set(folder \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
    set(options [==[${fonts};${letters};${ARG_PACK_OPTIONS}]==])
    _butai_write_page(\"\${folder}\" [==[${program}]==] [==[${ARG_TITLE}]==] data/)
    execute_process(COMMAND [==[${tool}]==] pack [==[${staged}]==] --for web -o \"\${folder}/data\" \${options}
      COMMAND_ERROR_IS_FATAL ANY)")
endfunction()

# As a script, it writes one page.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  _butai_write_page("${TO}" "${PROGRAM}" "${TITLE}" "${DATA}")
endif()

cmake_policy(POP)
