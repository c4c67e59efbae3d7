find_package(Threads REQUIRED)
carom_tests(carom_static Threads::Threads ${CMAKE_DL_LIBS})
if(WIN32)
  # These are about fork, signals and cgroups.
  set_target_properties(base_process base_cores PROPERTIES EXCLUDE_FROM_ALL ON)
  set_tests_properties(base_process base_cores PROPERTIES DISABLED ON)
endif()
target_compile_definitions(base_process PRIVATE CAROM_LIBRARY="$<TARGET_FILE:carom>")
add_dependencies(base_process carom)
