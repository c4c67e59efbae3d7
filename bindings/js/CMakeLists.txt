# The WebAssembly modules. A project of its own, to configure with cmake/wasm.cmake.
cmake_minimum_required(VERSION 3.21)
project(carom_wasm C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(../../cmake/CaromTargets.cmake)
include_directories(${carom_root}/include ${carom_root}/src)
add_compile_definitions(CRM_NO_THREADS)

file(GLOB scene_sources CONFIGURE_DEPENDS ${carom_root}/src/scene/*.c)
add_library(engine OBJECT ${carom_engine_sources} ${scene_sources} native/host.c native/layout.c)
carom_apply_flags(engine)

# Clang 14 can move a load past a store when it vectorises for WebAssembly, and so change results.
# These must follow each -O, which would undo them, and the linker is told as well.
set(as_written -fno-slp-vectorize -fno-vectorize)

# A page downloads all of this, so only the code that a step spends its time in is built for speed.
add_compile_options(-Os ${as_written})
target_compile_options(engine PRIVATE -Oz ${as_written} -flto)
function(optimise level)
  list(JOIN ARGN "|" paths)
  set(sources ${carom_engine_sources})
  list(FILTER sources INCLUDE REGEX "/src/(${paths})[^.]*\\.c$")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${level};${as_written}")
endfunction()
optimise(-Os geometry/impact index/box_grid step/continuous/events step/continuous/islands/build
  step/neighbours/part_cache)
optimise(-O2 index/kernels step/neighbours/swept_bounds step/continuous/contacts/rows
  step/continuous/events/predict)

# Makes NAME.wasm, which exports the C functions that the TypeScript in SCRIPTS calls.
function(carom_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;SCRIPTS")
  file(GLOB scripts CONFIGURE_DEPENDS ${arg_SCRIPTS})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
  set(exports)
  foreach(script ${scripts})
    file(READ ${script} text)
    string(REPLACE "[" " " text "${text}") # which would join the items of a list
    string(REGEX MATCHALL "[^a-z]c\\.[a-z0-9_]+" calls "${text}")
    list(TRANSFORM calls REPLACE "^.c\\." "LINKER:--export=")
    list(APPEND exports ${calls})
  endforeach()
  add_executable(${name} ${arg_SOURCES} $<TARGET_OBJECTS:engine>)
  carom_apply_flags(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  # Under 2 GiB, every pointer reaches JavaScript as a positive number.
  target_link_options(${name} PRIVATE -mexec-model=reactor ${exports}
    LINKER:--strip-all,--compress-relocations,--stack-first,--max-memory=2147483648
    LINKER:-mllvm,-vectorize-loops=false,-mllvm,-vectorize-slp=false
    -Wl,-z,stack-size=1048576)
endfunction()

carom_module(carom SCRIPTS src/*.ts)

set(bundled ${CMAKE_CURRENT_BINARY_DIR}/bundled.c)
file(GLOB scenes CONFIGURE_DEPENDS ${carom_root}/scenes/*.json)
add_custom_command(OUTPUT ${bundled} DEPENDS ${scenes} ${carom_root}/src/scene/embed.cmake
  COMMAND ${CMAKE_COMMAND} -DSCENES=${carom_root}/scenes -DOUTPUT=${bundled}
    -P ${carom_root}/src/scene/embed.cmake)
file(GLOB_RECURSE game_sources CONFIGURE_DEPENDS ${carom_root}/src/games/*.c)
file(GLOB draw_sources CONFIGURE_DEPENDS ${carom_root}/src/draw/*.c)
file(GLOB svg_sources CONFIGURE_DEPENDS ${carom_root}/src/scene/svg/*.c)
carom_module(games SCRIPTS page/*.ts src/module.ts src/json.ts
  SOURCES native/page.c ${game_sources} ${draw_sources} ${bundled} ${carom_root}/src/film/relax.c
    native/drawing.c ${svg_sources})
