# At install time, copies the shared libraries that `library` needs, but for the C library's own.

file(GET_RUNTIME_DEPENDENCIES MODULES ${library} RESOLVED_DEPENDENCIES_VAR needed
  PRE_EXCLUDE_REGEXES "^(ld-|lib(c|m|dl|rt|pthread)\\.)")
foreach(path ${needed})
  get_filename_component(soname ${path} NAME)
  get_filename_component(name ${path} NAME_WE)
  file(COPY_FILE ${path} ${CMAKE_INSTALL_PREFIX}/${soname})
  file(GLOB licences /usr/share/doc/${name}[0-9]/copyright)
  foreach(licence ${licences})
    file(COPY_FILE ${licence} ${CMAKE_INSTALL_PREFIX}/${name}.copyright)
  endforeach()
endforeach()
