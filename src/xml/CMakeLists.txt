# A private layer over pugixml: XML with the project's limits and messages, and Apple's property lists.
find_package(pugixml CONFIG REQUIRED)
butai_add_module(xml SOURCES document.cpp plist.cpp PUBLIC butai::core PRIVATE pugixml::pugixml)
