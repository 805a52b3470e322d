# The installed prefix, its CMake package, the same package for the build tree, and CPack's archive.
#
# Modules are static libraries, so a game links their dependencies too. Those in BUTAI_LIBRARY_DIR are copied into the
# prefix, which then needs nothing else. The package looks for any others on the user's machine.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/butai")
set(bundle_dir "${CMAKE_INSTALL_LIBDIR}/butai")
set(bundle_headers_dir "${CMAKE_INSTALL_INCLUDEDIR}/butai/third_party")
set(licence_dir share/butai/licenses)
set(public_headers glm::glm-header-only tl::expected)

# Sets OUT to a library's file under the name that programs ask for at run time.
function(_butai_runtime_file out file)
  execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${file}" OUTPUT_VARIABLE header ERROR_QUIET)
  if(header MATCHES "SONAME +([^\n]+)")
    cmake_path(REPLACE_FILENAME file "${CMAKE_MATCH_1}")
  elseif(IS_SYMLINK "${file}")
    file(REAL_PATH "${file}" file) # A link, such as libpng.a, would be installed without its target.
  endif()
  set(${out} "${file}" PARENT_SCOPE)
endfunction()

# Sets OUT to whether FILE lies in BUTAI_LIBRARY_DIR.
function(_butai_is_bundled out file)
  set(inside FALSE)
  if(BUTAI_LIBRARY_DIR AND EXISTS "${file}")
    file(REAL_PATH "${BUTAI_LIBRARY_DIR}" folder)
    file(REAL_PATH "${file}" real)
    cmake_path(IS_PREFIX folder "${real}" inside)
  endif()
  set(${out} ${inside} PARENT_SCOPE)
endfunction()

# Has FILE installed with Butai, and sets OUT to where it then is.
function(_butai_bundle out file)
  _butai_runtime_file(file "${file}")
  set_property(GLOBAL APPEND PROPERTY BUTAI_BUNDLED "${file}")
  cmake_path(GET file FILENAME name)
  set(${out} "$<INSTALL_PREFIX>/${bundle_dir}/${name}" PARENT_SCOPE)
endfunction()

# Rewrites what a module makes its users link, and notes in its properties what the package must load or find first.
function(_butai_export_links module)
  set(target butai_${module})
  get_property(entries TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(FILTER entries EXCLUDE REGEX "^::@")
  set(links "")
  foreach(entry IN LISTS entries)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" dependency "${entry}")
    string(REGEX REPLACE "::.*" "" package "${dependency}")
    if(package STREQUAL "butai")
      string(REPLACE "butai::" "" other "${dependency}")
      set_property(TARGET ${target} APPEND PROPERTY BUTAI_NEEDS ${other})
      list(APPEND links "${entry}")
      continue()
    endif()
    if(package STREQUAL "pantor")
      continue() # inja has only headers, and its target is not named after its package.
    elseif(package STREQUAL "Threads")
      list(APPEND links "${entry}")
      continue()
    endif()
    if(dependency IN_LIST public_headers)
      if(bundles_headers)
        set(entry "$<BUILD_INTERFACE:${entry}>")
      endif()
      list(APPEND links "${entry}")
      continue()
    endif()

    set(file "${dependency}")
    if(dependency MATCHES "::")
      get_property(file GLOBAL PROPERTY "BUTAI_FILE_OF_${dependency}")
      if(NOT file)
        message(FATAL_ERROR "Name ${dependency} in butai_add_module(${module}), so that the package learns of it")
      elseif(file STREQUAL "HEADERS")
        continue()
      endif()
      set_property(TARGET ${target} APPEND PROPERTY BUTAI_BUILD_PACKAGES ${package})
    endif()
    _butai_is_bundled(bundled "${file}")
    if(bundled)
      _butai_bundle(installed "${file}")
      if(NOT dependency MATCHES "::")
        # Spelt apart from a target of the same file, so that it keeps its own place in a link, as it does in the build.
        string(REPLACE "/${bundle_dir}/" "/${bundle_dir}/./" installed "${installed}")
      endif()
      get_property(further GLOBAL PROPERTY "BUTAI_FURTHER_LINKS_OF_${dependency}")
      foreach(link IN LISTS further)
        _butai_is_bundled(bundled "${link}")
        if(bundled)
          _butai_bundle(link "${link}")
        endif()
        list(APPEND installed "${link}")
      endforeach()
    elseif(dependency MATCHES "::")
      set(installed "${dependency}")
      set_property(TARGET ${target} APPEND PROPERTY BUTAI_PACKAGES ${package})
    else()
      cmake_path(GET file STEM name)
      string(REGEX REPLACE "^lib" "" name "${name}")
      set(installed "butai_third_party::${name}")
      set_property(TARGET ${target} APPEND PROPERTY BUTAI_LIBRARIES ${name})
    endif()
    list(TRANSFORM installed REPLACE ".+" "$<INSTALL_INTERFACE:$<LINK_ONLY:\\0>>")
    list(APPEND links "$<BUILD_INTERFACE:${entry}>" ${installed})
  endforeach()
  set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${links}")
endfunction()

# Writes the package's table, in which each module lists what it needs. PACKAGES is the property to read those from.
function(_butai_write_module_table file packages)
  set(text "set(_butai_modules ${modules})\n")
  foreach(module IN LISTS modules)
    get_property(needs TARGET butai_${module} PROPERTY BUTAI_NEEDS)
    get_property(found TARGET butai_${module} PROPERTY ${packages})
    get_property(libraries TARGET butai_${module} PROPERTY BUTAI_LIBRARIES)
    string(APPEND text "set(_butai_${module}_needs ${needs})\nset(_butai_${module}_packages ${found})\n"
      "set(_butai_${module}_libraries ${libraries})\n")
  endforeach()
  file(CONFIGURE OUTPUT "${file}" CONTENT "${text}" @ONLY)
endfunction()

# ---- Libraries and headers ----

set(bundles_headers FALSE)
if(BUTAI_LIBRARY_DIR AND EXISTS "${BUTAI_LIBRARY_DIR}/../include/glm" AND EXISTS "${BUTAI_LIBRARY_DIR}/../include/tl")
  set(bundles_headers TRUE)
  install(DIRECTORY "${BUTAI_LIBRARY_DIR}/../include/glm" "${BUTAI_LIBRARY_DIR}/../include/tl"
    DESTINATION "${bundle_headers_dir}" MESSAGE_NEVER)
  target_include_directories(butai_core INTERFACE "$<INSTALL_INTERFACE:${bundle_headers_dir}>")
endif()

get_property(modules GLOBAL PROPERTY BUTAI_MODULES)
foreach(module IN LISTS modules)
  _butai_export_links(${module})
  install(TARGETS butai_${module} EXPORT butai-${module} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT butai-${module} NAMESPACE butai:: DESTINATION "${package_dir}")
  export(EXPORT butai-${module} NAMESPACE butai:: FILE "${PROJECT_BINARY_DIR}/${package_dir}/butai-${module}.cmake")
  foreach(headers "include/butai/${module}" "adapters/${module}/include/butai/")
    if(IS_DIRECTORY "${PROJECT_SOURCE_DIR}/${headers}")
      install(DIRECTORY "${headers}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/butai" PATTERN internal EXCLUDE)
    endif()
  endforeach()
endforeach()
install(FILES include/butai/rig.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/butai")
if(TARGET butai::butai)
  install(FILES include/butai/butai.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/butai")
endif()

get_property(bundled GLOBAL PROPERTY BUTAI_BUNDLED)
if(bundled AND EXISTS "${BUTAI_LIBRARY_DIR}/libstdc++.so.6")
  # The bundled libraries may need a newer one than the user's compiler has.
  list(APPEND bundled "${BUTAI_LIBRARY_DIR}/libstdc++.so.6")
  target_link_libraries(butai_core INTERFACE "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${bundle_dir}/libstdc++.so.6>")
endif()
list(REMOVE_DUPLICATES bundled)
set(bundled_archives ${bundled})
list(FILTER bundled_archives INCLUDE REGEX "\\.a$")
list(FILTER bundled EXCLUDE REGEX "\\.a$")
install(FILES ${bundled_archives} DESTINATION "${bundle_dir}")
install(FILES ${BUTAI_DLLS} DESTINATION "${CMAKE_INSTALL_BINDIR}")

# ---- The command ----

set(programs "")
set(runtime_dir "${bundle_dir}")
if(TARGET butai::tool)
  cmake_path(RELATIVE_PATH bundle_dir BASE_DIRECTORY "${CMAKE_INSTALL_BINDIR}" OUTPUT_VARIABLE way)
  _butai_look_beside(butai "${way}")
  install(TARGETS butai EXPORT butai-tool)
  install(EXPORT butai-tool NAMESPACE butai:: DESTINATION "${package_dir}")
  export(EXPORT butai-tool NAMESPACE butai:: FILE "${PROJECT_BINARY_DIR}/${package_dir}/butai-tool.cmake")
  install(DIRECTORY assets DESTINATION share/butai)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/bin/templates" DESTINATION share/butai)
  set(programs "$<TARGET_FILE:butai>")
  if(TARGET butai-demo)
    _butai_look_beside(butai-demo "${way}")
    install(TARGETS butai-demo)
    list(APPEND programs "$<TARGET_FILE:butai-demo>")
  endif()
  if(WIN32)
    set(runtime_dir "${CMAKE_INSTALL_BINDIR}")
  endif()
endif()

_butai_runtime_settings(settings)
install(CODE "${settings}
  set(libraries [==[${bundled}]==])
  set(programs [==[${programs}]==])
  butai_install_runtime(DESTINATION [==[${runtime_dir}]==] LICENCES [==[${licence_dir}]==]
    EXECUTABLES \${programs} LIBRARIES \${libraries})")
install(DIRECTORY "${BUTAI_LICENCE_DIR}/" DESTINATION "${licence_dir}" MESSAGE_NEVER)
if(CMAKE_CROSSCOMPILING AND CMAKE_TOOLCHAIN_FILE)
  # For `butai ship`.
  file(READ "${CMAKE_TOOLCHAIN_FILE}" toolchain)
  cmake_path(GET CMAKE_TOOLCHAIN_FILE PARENT_PATH folder)
  string(REPLACE "\${CMAKE_CURRENT_LIST_DIR}" "${folder}" toolchain "${toolchain}")
  file(WRITE "${PROJECT_BINARY_DIR}/share/butai/toolchain.cmake" "${toolchain}")
  install(FILES "${PROJECT_BINARY_DIR}/share/butai/toolchain.cmake" DESTINATION share/butai)
endif()

if(BUTAI_WEB_DIR)
  install(DIRECTORY "${BUTAI_WEB_DIR}" DESTINATION share/butai)
endif()

# ---- The package ----

set(staging "${PROJECT_BINARY_DIR}/package")
set(template "${CMAKE_CURRENT_LIST_DIR}/butai-config.cmake.in")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/${package_dir}/butai-config-version.cmake"
  COMPATIBILITY AnyNewerVersion)

set(helpers "\${CMAKE_CURRENT_LIST_DIR}")
set(search_path "")
configure_package_config_file("${template}" "${staging}/butai-config.cmake" INSTALL_DESTINATION "${package_dir}"
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
_butai_write_module_table("${staging}/butai-table.cmake" BUTAI_PACKAGES)
install(
  FILES
    "${staging}/butai-config.cmake" "${staging}/butai-table.cmake"
    "${PROJECT_BINARY_DIR}/${package_dir}/butai-config-version.cmake"
    cmake/ButaiFind.cmake cmake/ButaiGame.cmake cmake/ButaiLayout.cmake cmake/ButaiLicences.cmake
    cmake/ButaiRuntime.cmake cmake/ButaiTiledProjects.cmake cmake/ButaiWeb.cmake
  DESTINATION "${package_dir}")

# The build tree is a prefix too, so that `butai new` works straight from a checkout.
set(helpers "${CMAKE_CURRENT_LIST_DIR}")
set(search_path "${CMAKE_PREFIX_PATH}")
set(bundles_headers FALSE)
configure_package_config_file("${template}" "${PROJECT_BINARY_DIR}/${package_dir}/butai-config.cmake"
  INSTALL_DESTINATION "${package_dir}" NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
_butai_write_module_table("${PROJECT_BINARY_DIR}/${package_dir}/butai-table.cmake" BUTAI_BUILD_PACKAGES)

if(PROJECT_IS_TOP_LEVEL)
  string(TOLOWER "butai-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
  if(BUTAI_RIG_ONLY)
    string(APPEND CPACK_PACKAGE_FILE_NAME -rig)
  endif()
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_SOURCE_GENERATOR "")
  include(CPack)
endif()
