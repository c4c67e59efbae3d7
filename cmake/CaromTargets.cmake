# The flags and the two kinds of library that every part of Carom is built with.

get_filename_component(carom_root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
set(carom_engine_sources base index geometry store step world)
list(TRANSFORM carom_engine_sources REPLACE ".+" "${carom_root}/src/\\0/*.c")
file(GLOB_RECURSE carom_engine_sources CONFIGURE_DEPENDS ${carom_engine_sources})

if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  message(FATAL_ERROR "Carom uses the vector extensions of Clang and GCC. In Visual Studio, "
    "choose Clang: cmake -T ClangCL")
endif()

# clang-cl ignores, or misreads, Clang's own flags unless each is marked as one.
function(carom_compile_options target)
  if(MSVC)
    list(TRANSFORM ARGN PREPEND /clang:)
  endif()
  target_compile_options(${target} PRIVATE ${ARGN})
endfunction()

# A target's flags follow those of a parent project and of CFLAGS, and so overrule them.
function(carom_apply_flags target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  if(CMAKE_C_COMPILER_ID MATCHES Clang AND NOT MSVC)
    # Or else Clang 14 warns as it takes back -ffast-math. SHELL: lets the flag be given twice.
    target_compile_options(${target} PRIVATE SHELL:-ffp-contract=off)
  endif()
  # A fused multiply-add would round differently from one processor to the next.
  carom_compile_options(${target} -fno-fast-math -ffp-contract=off -fno-math-errno)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    # GCC's vectoriser fuses what looks like a complex product, whatever -ffp-contract says.
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
      target_compile_options(${target} PRIVATE -mno-fma -mno-fma4 -mno-avx512f)
      # GCC 12 also drops the rounding of a pair of doubles that go to float and back.
      target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
      if(WIN32)
        # GCC spills AVX vectors as if Windows aligned the stack for them (its bug 54412).
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
      endif()
    else()
      target_compile_options(${target} PRIVATE -fno-tree-vectorize)
    endif()
    # -Ofast allows them, and -fno-fast-math does not take that back. clang-tidy, which reads the
    # commands of a plain build, does not know the flag.
    if(CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10
        AND (NOT PROJECT_IS_TOP_LEVEL OR CMAKE_C_FLAGS MATCHES Ofast))
      target_compile_options(${target} PRIVATE -fno-allow-store-data-races)
    endif()
  endif()
  carom_compile_options(${target} -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
    -Wno-psabi -Wno-missing-field-initializers)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    $<$<BOOL:${CAROM_WERROR}>:-Werror>)
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    # Whole constants are enumerations here, and may be compared with real numbers.
    carom_compile_options(${target} -Wno-enum-float-conversion)
  endif()
  if(CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
    # Every enumeration is signed there, even with no negative value.
    carom_compile_options(${target} -Wno-sign-compare)
  endif()
  if(MINGW)
    # Its isnan and the like each hold a cast to float that is never reached.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

function(carom_objects name sources links)
  add_library(${name} OBJECT ${sources})
  carom_apply_flags(${name})
  target_include_directories(${name} PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE ${links})
endfunction()

# carom_library(NAME SOURCES ... [USES carom libraries] [LINKS outside libraries])
# makes the shared library NAME and the static NAME_static.
function(carom_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LINKS")
  carom_objects(${name}_objects "${arg_SOURCES}" "${arg_LINKS}")
  add_library(${name}_static STATIC $<TARGET_OBJECTS:${name}_objects>)
  if(WIN32)
    # A DLL's objects would export their functions from any program that held them. Its import
    # library takes the plain name.
    carom_objects(${name}_exported "${arg_SOURCES}" "${arg_LINKS}")
    target_compile_definitions(${name}_exported PRIVATE CAROM_EXPORTS)
    add_library(${name} SHARED $<TARGET_OBJECTS:${name}_exported>)
    set_target_properties(${name} PROPERTIES PREFIX "")
    target_link_options(${name} PRIVATE $<$<BOOL:${MINGW}>:-static>)
    set(libm)
  else()
    add_library(${name} SHARED $<TARGET_OBJECTS:${name}_objects>)
    set_target_properties(${name}_static PROPERTIES OUTPUT_NAME ${name})
    set(libm m)
  endif()
  set_target_properties(${name} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  list(TRANSFORM arg_USES APPEND _static OUTPUT_VARIABLE static_uses)
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS} ${libm})
  target_link_libraries(${name}_static PUBLIC ${static_uses} ${libm} PRIVATE ${arg_LINKS})
  foreach(target ${name} ${name}_static)
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  endforeach()
endfunction()

# carom_tests(LIBRARY...) makes a cmocka test of each test_*.c in the current folder. The folder's
# other C files are linked into every one of them. Those named for threads also run under a race
# detector.
function(carom_tests)
  get_filename_component(area ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB tests CONFIGURE_DEPENDS test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS *.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  add_library(${area}_test_support OBJECT ${helpers} ${PROJECT_SOURCE_DIR}/tests/support/check.c)
  carom_apply_flags(${area}_test_support)
  target_include_directories(${area}_test_support PUBLIC
    ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${area}_test_support PUBLIC
    CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${area}_test_support PUBLIC ${ARGN} PkgConfig::CMOCKA)
  foreach(source ${tests})
    get_filename_component(stem ${source} NAME_WE)
    string(REPLACE test_ ${area}_ name ${stem})
    add_executable(${name} ${source})
    carom_apply_flags(${name})
    target_link_libraries(${name} PRIVATE ${area}_test_support)
    add_test(NAME ${name} COMMAND ${name})
    if(name MATCHES thread)
      add_dependencies(thread_tests ${name})
      set_tests_properties(${name} PROPERTIES LABELS threads)
    endif()
  endforeach()
endfunction()
