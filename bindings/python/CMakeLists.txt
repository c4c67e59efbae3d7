# All of Carom that Python uses, as one library to ship inside the package. setup.py builds it.
add_library(carom_python MODULE fork.c)
carom_apply_flags(carom_python)
foreach(part carom carom_scene carom_draw)
  target_link_libraries(carom_python PRIVATE ${part}_objects ${part}_static)
endforeach()
target_link_libraries(carom_python PRIVATE $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C>)
