carom_bench(everyday SOURCES main.c contest.c hordes.c ordinary.c scenes.c LINKS bench_engines)

# Named apart from the benchmarks, since it is a tool of bench/js/everyday.js.
carom_bench(snapshot SOURCES snapshot.c scenes.c LINKS bench_engines)
set_target_properties(bench_snapshot PROPERTIES OUTPUT_NAME everyday_snapshot)
