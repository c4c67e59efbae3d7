# Each folder here holds benchmark programs, which run.py finds as bench/bench_* in the build.

add_library(bench_harness OBJECT EXCLUDE_FROM_ALL harness/harness.c)
carom_apply_flags(bench_harness)
target_include_directories(bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_target(benchmarks)

# carom_bench(NAME SOURCES ... [LINKS ...]) makes the program bench_NAME, linked with the engine.
function(carom_bench name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  carom_apply_flags(bench_${name})
  target_link_libraries(bench_${name} PRIVATE bench_harness ${arg_LINKS} carom_static)
  set_target_properties(bench_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  add_dependencies(benchmarks bench_${name})
endfunction()

enable_language(CXX)
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
