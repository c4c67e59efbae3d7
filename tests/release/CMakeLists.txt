# What each release leaves for all later ones to honour. Add a folder for a release; never edit one.
if(NOT TARGET carom_cli)
  return()
endif()

add_executable(release_program 1.0.0/program.c)
carom_apply_flags(release_program)
target_link_libraries(release_program PRIVATE carom_scene carom_draw carom_film m)
add_test(NAME release_program COMMAND release_program
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/1.0.0)

add_test(NAME release_files COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider
  ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(release_files PROPERTIES
  ENVIRONMENT "CAROM=$<TARGET_FILE:carom_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
