cmake_minimum_required(VERSION 3.21)
project(user CXX)
find_package(carom REQUIRED)

set_source_files_properties(../fall.c PROPERTIES LANGUAGE CXX)
add_executable(fall ../fall.c)
target_link_libraries(fall carom::carom carom::scene carom::draw carom::film)
add_executable(fall_static ../fall.c)
target_link_libraries(fall_static carom::static)
