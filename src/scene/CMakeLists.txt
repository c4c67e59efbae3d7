pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET GLOBAL expat>=2.4)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.json)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle.c)
add_custom_command(OUTPUT ${bundle}
  COMMAND ${CMAKE_COMMAND} -DSCENES=${PROJECT_SOURCE_DIR}/scenes -DOUTPUT=${bundle}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${scenes} VERBATIM)

# hosted/ is all that needs Jansson, Expat, libcsv or a file system.
file(GLOB sources CONFIGURE_DEPENDS *.c hosted/*.c svg/*.c)
carom_library(carom_scene SOURCES ${sources} ${bundle}
  USES carom LINKS PkgConfig::JANSSON PkgConfig::EXPAT ${CSV_LIBRARY})
target_compile_definitions(carom_scene_objects PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)

# The shared engine hides its portable sine, which drawings need to give the same bits everywhere.
add_library(carom_scene_maths OBJECT ${PROJECT_SOURCE_DIR}/src/base/maths.c)
carom_apply_flags(carom_scene_maths)
target_include_directories(carom_scene_maths PRIVATE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
set_target_properties(carom_scene_maths PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_sources(carom_scene PRIVATE $<TARGET_OBJECTS:carom_scene_maths>)
