# test_packages.py builds this against each package. Here it only meets the warnings and linters.
add_library(packages_fall OBJECT fall.c)
carom_apply_flags(packages_fall)
target_link_libraries(packages_fall PRIVATE carom_static)
