# The WebAssembly modules. A project of its own, to configure with cmake/wasm.cmake.
cmake_minimum_required(VERSION 3.21)
project(carom_wasm C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(../../cmake/CaromTargets.cmake)
include_directories(${carom_root}/include ${carom_root}/src)
add_compile_definitions(CRM_NO_THREADS)

# Clang 14 can move a load past a store when it vectorises for WebAssembly, and so change results.
# These must follow each -O, which would undo them, and the later stages are told as well.
set(as_written -fno-slp-vectorize -fno-vectorize)
set(llvm_as_written -vectorize-loops=false -vectorize-slp=false)
add_compile_options(-Os ${as_written})

# A page downloads all of this, so only the code that a step spends its time in is built for speed.
file(GLOB scene_sources CONFIGURE_DEPENDS ${carom_root}/src/scene/*.c)
set(busy ${carom_engine_sources} ${scene_sources} ${CMAKE_CURRENT_SOURCE_DIR}/native/host.c
  ${CMAKE_CURRENT_SOURCE_DIR}/native/layout.c)

# Gives those of them whose paths begin with any of the arguments.
function(sources_in variable)
  list(JOIN ARGN "|" beginnings)
  set(found)
  foreach(source ${busy})
    file(RELATIVE_PATH path ${carom_root} ${source})
    if(path MATCHES "^(src/|src/step/continuous/)?(${beginnings})")
      list(APPEND found ${source})
    endif()
  endforeach()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

function(optimise level)
  sources_in(sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${level};${as_written}")
endfunction()

# Most files wait to be optimised together. Those named here are first optimised alone.
set_source_files_properties(${busy} PROPERTIES
  COMPILE_OPTIONS "-Oz;${as_written};-Xclang;-disable-llvm-passes")
optimise(-Oz free_flight)
optimise(-Os geometry/impact index/box_grid step/neighbours/part_cache islands/build
  events/impacts events/multiple_impact events/probe events/resolve events/together)
optimise(-O2 index/kernels step/neighbours/swept_bounds contacts/rows events/approach
  events/predict)
sources_in(seldom bindings scene world store/shapes geometry/biarc index/clusters index/finder
  step/merging step/discrete/sensors step/neighbours/reorder events/changes events/fixture_rules)
list(REMOVE_ITEM busy ${seldom})

foreach(tool llvm-link opt)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-prog-name=${tool} OUTPUT_VARIABLE ${tool}
    OUTPUT_STRIP_TRAILING_WHITESPACE)
endforeach()

# Optimises the sources in the list NAME as one, into NAME.o, with the flags that follow. A header's
# function is merged into one copy first: each file would inline a copy that it calls only once.
function(optimise_together name)
  add_library(${name}_bitcode OBJECT ${${name}})
  carom_apply_flags(${name}_bitcode)
  target_compile_options(${name}_bitcode PRIVATE -flto)
  add_custom_command(OUTPUT ${name}.o DEPENDS ${name}_bitcode $<TARGET_OBJECTS:${name}_bitcode>
    COMMAND ${llvm-link} $<TARGET_OBJECTS:${name}_bitcode> -o ${name}.bc
    COMMAND ${opt} "-passes=constmerge,mergefunc,lto-pre-link<Oz>" ${llvm_as_written} ${ARGN}
      ${name}.bc -o ${name}.o
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# A call is shorter in WebAssembly than LLVM reckons, and so is an index than a pointer that steps.
set(inline_little -inline-call-penalty=0 -inline-threshold=-15)
optimise_together(busy)
optimise_together(seldom ${inline_little})
add_custom_target(engine DEPENDS busy.o seldom.o)
set(link_flags ${llvm_as_written} ${inline_little} -disable-lsr)
list(TRANSFORM link_flags PREPEND LINKER:-mllvm,)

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
  add_executable(${name} ${arg_SOURCES} busy.o seldom.o)
  add_dependencies(${name} engine)
  carom_apply_flags(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  # Under 2 GiB, every pointer reaches JavaScript as a positive number. The data follows the stack,
  # and under 1 MiB its addresses take a byte less.
  target_link_options(${name} PRIVATE -mexec-model=reactor ${exports}
    LINKER:--strip-all,--compress-relocations,--stack-first,--max-memory=2147483648
    ${link_flags} -Wl,-z,stack-size=983040)
endfunction()

carom_module(carom SCRIPTS src/*.ts SOURCES native/format.c)
add_custom_command(OUTPUT carom.wasm.small.deflate BYPRODUCTS carom.wasm.small
  DEPENDS carom shrink.js
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/shrink.js $<TARGET_FILE:carom> carom.wasm.small
  COMMAND zopfli --deflate carom.wasm.small
  VERBATIM)
add_custom_target(shipped DEPENDS carom.wasm.small.deflate)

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
