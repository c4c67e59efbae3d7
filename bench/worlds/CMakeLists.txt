find_library(CHIPMUNK chipmunk REQUIRED)
carom_bench(worlds
  SOURCES main.c layout.c on_carom.c on_chipmunk.c on_rebound.c merging.c bouncing.c exactness.c
    tables.c
  LINKS ${CHIPMUNK})
target_compile_definitions(bench_worlds PRIVATE
  REBOUND_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/on_rebound.py")
