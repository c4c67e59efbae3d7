# A project of its own as well, since other processors' builds have no libraries but C's.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET carom::static)
  project(carom_platforms C)
  add_subdirectory(../.. carom EXCLUDE_FROM_ALL)
endif()
add_executable(resume resume.c)
carom_apply_flags(resume)
target_link_libraries(resume PRIVATE carom::static)
