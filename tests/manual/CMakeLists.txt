if(NOT TARGET carom_cli)
  return()
endif()
add_test(NAME manual_pages COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider
  ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(manual_pages PROPERTIES
  ENVIRONMENT "CAROM=$<TARGET_FILE:carom_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
