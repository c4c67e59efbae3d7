# What `cmake --install` and CPack put on a system.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
file(RELATIVE_PATH pc_includedir
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# Installs a shared library as carom::PART for CMake, and as PC_NAME for pkg-config.
function(carom_install_library target part pc_name pc_description)
  cmake_parse_arguments(PARSE_ARGV 4 pc "" "REQUIRES;PRIVATE" "HEADERS")
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${part} INSTALL_RPATH $ORIGIN)
  install(TARGETS ${target} EXPORT carom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  list(TRANSFORM pc_HEADERS REPLACE ".+" "include/carom/\\0.h")
  install(FILES ${pc_HEADERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/carom)
  configure_file(cmake/carom.pc.in pkgconfig/${pc_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${pc_name}.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set_target_properties(carom_static PROPERTIES EXPORT_NAME static)
install(TARGETS carom_static EXPORT carom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

carom_install_library(carom carom carom "${PROJECT_DESCRIPTION}"
  PRIVATE "${CMAKE_THREAD_LIBS_INIT} -lm"
  HEADERS batch carom circles core events fixtures pairs query snapshot world)

if(CAROM_TOOLS)
  carom_install_library(carom_scene scene carom-scene "Carom's scenes and tables"
    REQUIRES carom HEADERS node scene table)
  carom_install_library(carom_draw draw carom-draw "Carom's pictures and movies"
    REQUIRES carom HEADERS draw draw_render draw_world)
  carom_install_library(carom_film film carom-film "Carom's least-area films"
    REQUIRES carom HEADERS film)
  install(TARGETS carom_cli)
  install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/carom)
  install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN *.in EXCLUDE)

  add_custom_command(OUTPUT carom.1 DEPENDS carom_cli docs/carom.1.in cmake/manual.cmake
    COMMAND ${CMAKE_COMMAND} -DCAROM=$<TARGET_FILE:carom_cli> -DVERSION=${PROJECT_VERSION}
      -DOUTPUT=carom.1 -P ${PROJECT_SOURCE_DIR}/cmake/manual.cmake)
  add_custom_target(manual ALL DEPENDS carom.1)
  install(FILES ${PROJECT_BINARY_DIR}/carom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(EXPORT carom NAMESPACE carom:: FILE carom-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/carom-config-version.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
# Without the component `mpi`, so that the package does not depend on one maker's MPI.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} carom Unspecified /)
set(CPACK_PACKAGE_CONTACT "The Carom authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The libraries, their headers, the command line and five games.")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-inter)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
