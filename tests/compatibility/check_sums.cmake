# usage: cmake -DFOLDER=... -P check_sums.cmake
# Fails unless the files of FOLDER are just those of its SHA256SUMS.

file(STRINGS "${FOLDER}/SHA256SUMS" recorded ENCODING UTF-8)
file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
list(REMOVE_ITEM names SHA256SUMS)

set(found "")
foreach(name IN LISTS names)
  file(SHA256 "${FOLDER}/${name}" sum)
  list(APPEND found "${sum}  ${name}")
endforeach()

set(new ${found})
list(REMOVE_ITEM new ${recorded})
list(REMOVE_ITEM recorded ${found})
set(changed ${new} ${recorded})
if(changed)
  list(TRANSFORM changed REPLACE "^[0-9a-f]+" "")
  list(REMOVE_DUPLICATES changed)
  list(JOIN changed "\n" changed)
  message(FATAL_ERROR
    "These files of ${FOLDER} were edited, added or removed:\n${changed}\n"
    "They stand for what users wrote and stored with a release, so neither they nor their sums may be edited. "
    "Restore them. If one no longer builds or opens, change Butai until it does. "
    "Samples of a later release go in a new folder beside this one.")
endif()
