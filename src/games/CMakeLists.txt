# The games and the app above them. They use no files and no window, and also build as WebAssembly.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(carom_games STATIC ${sources})
carom_apply_flags(carom_games)
target_include_directories(carom_games PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_games PUBLIC carom_scene_static carom_draw_static carom_film_static)
