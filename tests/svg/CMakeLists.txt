if(TARGET carom_cli)
  add_test(NAME svg COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(svg PROPERTIES
    ENVIRONMENT "CAROM=$<TARGET_FILE:carom_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endif()
