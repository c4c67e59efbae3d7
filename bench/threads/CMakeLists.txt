carom_bench(threads SOURCES threads.c)
target_include_directories(bench_threads PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(bench_threads PRIVATE CAROM_PROGRAM="$<TARGET_FILE:carom_cli>")
add_dependencies(bench_threads carom_cli)
