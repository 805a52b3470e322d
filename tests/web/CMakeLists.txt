# The program that the tests of the page play. It is kept beside the site, and shares its assets.
butai_add_program(page-probe SOURCES page_probe.cpp LIBRARIES butai::butai)
target_link_options(page-probe PRIVATE -O1)
butai_add_to_site(page-probe ../probes/page Probe)
