# What each release leaves for all later ones to honour. Add a folder for a release, and run
# make-files just before it is tagged. Never change a file of a release that is out.
if(NOT TARGET carom_cli)
  return()
endif()

foreach(release 1.0.0 1.1.0)
  set(program release_program_${release})
  add_executable(${program} ${release}/program.c)
  carom_apply_flags(${program})
  target_link_libraries(${program} PRIVATE carom_scene carom_draw carom_film m)
  add_test(NAME ${program} COMMAND ${program}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${release})
endforeach()

add_test(NAME release_files COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider
  ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(release_files PROPERTIES
  ENVIRONMENT "CAROM=$<TARGET_FILE:carom_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
