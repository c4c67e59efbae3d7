if(NOT TARGET carom_film_static)
  return()
endif()
carom_tests(carom_film_static)
if(TARGET carom_cli)
  add_test(NAME film_command COMMAND /usr/bin/python3 -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(film_command PROPERTIES
    ENVIRONMENT "CAROM=$<TARGET_FILE:carom_cli>;PYTHONDONTWRITEBYTECODE=1")
endif()
