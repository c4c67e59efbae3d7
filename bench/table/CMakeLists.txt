carom_bench(table SOURCES main.c pool.c swarm.c swarm_on_box2d.c LINKS bench_engines)

find_package(box2d 3.1 QUIET CONFIG)
if(box2d_FOUND)
  target_compile_definitions(bench_table PRIVATE BENCH_HAS_BOX2D)
  target_link_libraries(bench_table PRIVATE box2d::box2d)
endif()
