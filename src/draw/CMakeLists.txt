# The files here need only the C library, and also build as WebAssembly; render/ needs Cairo.
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET GLOBAL cairo pangocairo)
pkg_check_modules(CGIF REQUIRED IMPORTED_TARGET GLOBAL cgif)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
carom_library(carom_draw SOURCES ${sources} USES carom_film carom
  LINKS PkgConfig::CAIRO PkgConfig::CGIF)
