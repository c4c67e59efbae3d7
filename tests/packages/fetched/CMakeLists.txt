cmake_minimum_required(VERSION 3.21)
project(user C)
include(FetchContent)
FetchContent_Declare(carom GIT_REPOSITORY ${CAROM_URL} GIT_TAG ${CAROM_COMMIT})
FetchContent_MakeAvailable(carom)

add_executable(fall ../fall.c)
target_link_libraries(fall carom::static)
