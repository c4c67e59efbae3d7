if(TARGET carom_cli)
  add_test(NAME cli COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli PROPERTIES ENVIRONMENT "CAROM=$<TARGET_FILE:carom_cli>")
endif()
