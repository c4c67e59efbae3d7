carom_bench(shape SOURCES shape.c LINKS carom_film_static)
