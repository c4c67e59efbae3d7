# The libraries inside the Python package. setup.py builds them, and installs this component.
# The first needs nothing of the system but its C library. The second has all that needs Cairo.

add_library(carom_python MODULE no_png.c
  $<TARGET_OBJECTS:carom_objects> $<TARGET_OBJECTS:carom_scene_objects>)
target_link_libraries(carom_python PRIVATE carom_scene_static carom_draw_static)
target_include_directories(carom_python PRIVATE ${PROJECT_SOURCE_DIR}/src)
carom_apply_flags(carom_python)
foreach(name view_init drawing_create picture_world picture_format)
  target_link_options(carom_python PRIVATE LINKER:--undefined=carom_${name})
endforeach()

add_library(carom_png MODULE ${PROJECT_SOURCE_DIR}/src/draw/render/write.c)
target_link_libraries(carom_png PRIVATE carom_draw_static)
target_include_directories(carom_png PRIVATE ${PROJECT_SOURCE_DIR}/src)
carom_apply_flags(carom_png)

foreach(target carom_python carom_png)
  target_link_options(${target} PRIVATE LINKER:--as-needed,--no-undefined,-Bsymbolic)
endforeach()

# The scene reader's libraries travel with it, and so do their licences.
set_target_properties(carom_python PROPERTIES INSTALL_RPATH $ORIGIN)
install(TARGETS carom_python carom_png DESTINATION . COMPONENT python)
install(CODE "set(library \"$<TARGET_FILE:carom_python>\")" COMPONENT python)
install(SCRIPT bundle.cmake COMPONENT python)
