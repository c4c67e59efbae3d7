carom_bench(experiments SOURCES experiments.c LINKS carom_scene_static)
