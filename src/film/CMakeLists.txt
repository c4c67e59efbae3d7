pkg_check_modules(LBFGS REQUIRED IMPORTED_TARGET liblbfgs)
file(GLOB sources CONFIGURE_DEPENDS *.c)
carom_library(carom_film SOURCES ${sources}
  LINKS PkgConfig::LBFGS $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C>)
