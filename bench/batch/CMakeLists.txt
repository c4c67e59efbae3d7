# Named apart from the benchmarks, since it is a tool of bench/python/batch.py.
carom_bench(in_turn SOURCES in_turn.c LINKS carom_scene_static)
set_target_properties(bench_in_turn PROPERTIES OUTPUT_NAME worlds_in_turn)
