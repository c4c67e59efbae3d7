# With -DCAROM_FUZZ=ON, Clang and -fsanitize=fuzzer-no-link, each harness is a libFuzzer program and
# a short seeded test. Otherwise they are only compiled, so that they keep up with the API.
option(CAROM_FUZZ "Link the fuzzing harnesses with libFuzzer" OFF)
if(NOT TARGET carom_scene_static)
  return()
endif()

file(GLOB harnesses CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${harnesses})
  get_filename_component(name ${source} NAME_WE)
  if(CAROM_FUZZ)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    string(REPLACE fuzz_ corpus/ corpus ${name})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${corpus})
    add_test(NAME ${name} COMMAND ${name} -seed=1 -runs=20000 -max_total_time=10 -timeout=60
      -close_fd_mask=2
      ${corpus} ${CMAKE_CURRENT_SOURCE_DIR}/${corpus})
  else()
    add_library(${name} OBJECT ${source})
  endif()
  carom_apply_flags(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE carom_scene_static)
endforeach()

# The reader of recordings is a part of the program, and in no library.
set(cli play/read_recording.c play/record.c digits.c failure.c options.c progress.c text.c)
list(TRANSFORM cli PREPEND ${PROJECT_SOURCE_DIR}/src/cli/)
target_compile_definitions(fuzz_recording PRIVATE _GNU_SOURCE)
if(CAROM_FUZZ)
  target_sources(fuzz_recording PRIVATE ${cli})
  target_link_libraries(fuzz_recording PRIVATE carom_games)
endif()
