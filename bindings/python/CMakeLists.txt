# All of Carom that Python uses, as one library to ship inside the package. setup.py builds it.
add_library(carom_python MODULE)
foreach(part carom carom_scene carom_draw)
  target_sources(carom_python PRIVATE $<TARGET_OBJECTS:${part}_objects>)
  target_link_libraries(carom_python PRIVATE ${part}_static)
endforeach()
