pkg_check_modules(LBFGS REQUIRED IMPORTED_TARGET liblbfgs)
file(GLOB sources CONFIGURE_DEPENDS *.c)
# The engine does not export its workers, so the shared library takes them from the archive.
carom_library(carom_film SOURCES ${sources} LINKS PkgConfig::LBFGS carom_static)
