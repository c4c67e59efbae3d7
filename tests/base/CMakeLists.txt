carom_tests(carom_static ${CMAKE_DL_LIBS})
target_compile_definitions(base_process PRIVATE CAROM_LIBRARY="$<TARGET_FILE:carom>")
add_dependencies(base_process carom)
