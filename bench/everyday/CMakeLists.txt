carom_bench(everyday SOURCES main.c contest.c hordes.c ordinary.c scenes.c LINKS bench_engines)
