file(GLOB sources CONFIGURE_DEPENDS *.c)
carom_library(carom_film SOURCES ${sources})
