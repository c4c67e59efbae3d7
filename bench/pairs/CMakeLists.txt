carom_bench(pairs SOURCES pairs.c cgal.cpp)
set_source_files_properties(cgal.cpp PROPERTIES COMPILE_OPTIONS -w)
