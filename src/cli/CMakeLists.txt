file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(carom_cli ${sources})
carom_apply_flags(carom_cli)
set_target_properties(carom_cli PROPERTIES
  OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(carom_cli PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_include_directories(carom_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_cli PRIVATE carom_scene_static
  carom_draw_static carom_film_static)

# Each of these adds its own sources and optional libraries to carom_cli.
foreach(folder play sweep)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
