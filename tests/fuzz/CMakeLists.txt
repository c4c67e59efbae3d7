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

# These readers are parts of the program, and in no library.
if(CAROM_FUZZ)
  get_target_property(cli carom_cli SOURCES)
  list(FILTER cli EXCLUDE REGEX "/main\\.c$")
  add_library(fuzzed_cli STATIC ${cli})
  carom_apply_flags(fuzzed_cli)
  foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_LIBRARIES)
    set_property(TARGET fuzzed_cli APPEND PROPERTY ${property}
      $<TARGET_PROPERTY:carom_cli,${property}>)
  endforeach()
endif()
foreach(name fuzz_journal fuzz_recording fuzz_scores)
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
  if(CAROM_FUZZ)
    target_link_libraries(${name} PRIVATE fuzzed_cli carom_games)
  endif()
endforeach()
