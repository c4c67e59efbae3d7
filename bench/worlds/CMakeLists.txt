carom_bench(worlds
  SOURCES main.c on_rebound.c merging.c bouncing.c exactness.c tables.c large_fixtures.c
  LINKS bench_engines)
target_compile_definitions(bench_worlds PRIVATE
  REBOUND_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/on_rebound.py")
