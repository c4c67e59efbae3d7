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
      ${corpus} ${CMAKE_CURRENT_SOURCE_DIR}/${corpus})
  else()
    add_library(${name} OBJECT ${source})
  endif()
  carom_apply_flags(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE carom_scene_static)
endforeach()
