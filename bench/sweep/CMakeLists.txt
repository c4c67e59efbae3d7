carom_bench(sweep SOURCES sweep.c)
target_compile_definitions(bench_sweep PRIVATE _GNU_SOURCE CAROM_PROGRAM="$<TARGET_FILE:carom_cli>")
add_dependencies(bench_sweep carom_cli)
