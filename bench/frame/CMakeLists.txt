carom_bench(frame SOURCES frame.c LINKS carom_games)
