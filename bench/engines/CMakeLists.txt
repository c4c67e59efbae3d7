find_library(CHIPMUNK chipmunk REQUIRED)
add_library(bench_engines STATIC EXCLUDE_FROM_ALL
  audit.c layout.c on_box2d.c on_carom.c on_chipmunk.c run.c timing.c)
carom_apply_flags(bench_engines)
target_link_libraries(bench_engines PUBLIC bench_harness carom_static PRIVATE ${CHIPMUNK})

find_package(box2d 3.1 QUIET CONFIG)
if(box2d_FOUND)
  target_compile_definitions(bench_engines PRIVATE BENCH_HAS_BOX2D)
  target_link_libraries(bench_engines PRIVATE box2d::box2d)
endif()
