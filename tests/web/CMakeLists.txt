# The program that the tests of the page play. It is kept beside the site, and shares its assets.
butai_add_program(page-probe SOURCES page_probe.cpp LIBRARIES butai::butai)
target_link_options(page-probe PRIVATE -O1)
butai_add_to_site(page-probe ../probes/page Probe)

butai_add_program(sound-probe SOURCES sound_probe.cpp LIBRARIES butai::butai)
target_link_options(sound-probe PRIVATE -O1)
foreach(format flac mp3 ogg opus wav)
  target_link_options(sound-probe PRIVATE
    "--embed-file=${PROJECT_SOURCE_DIR}/tests/audio/data/tone.${format}@/sounds/tone.${format}")
endforeach()
butai_add_to_site(sound-probe ../probes/sound Probe)

include(../demo/player.cmake)
target_link_options(demo-story PRIVATE -O1)
butai_add_to_site(demo-story ../probes/story Probe)

# The same for the tests of assets and saves.
butai_add_program(data-probe SOURCES data_probe.cpp LIBRARIES butai::butai)
target_link_options(data-probe PRIVATE -O1)
butai_add_to_site(data-probe ../probes/data Probe)
