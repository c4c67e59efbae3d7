# cmake -DCAROM=program -DVERSION=... -DOUTPUT=carom.1 -P manual.cmake
# Fills the manual page with each command's own help, so that the two never disagree.

execute_process(COMMAND ${CAROM} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n  [a-z]+" names "${help}")
list(TRANSFORM names STRIP)

foreach(name ${names})
  execute_process(COMMAND ${CAROM} ${name} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  string(REGEX REPLACE "^Usage: ([^\n]*)\n\n" ".SS \\1\n" text "${text}")
  string(REGEX REPLACE "\n\nOptions:" "" text "${text}")
  string(REGEX REPLACE "\n  (--[a-z-]+)( [^ \n]*)[ \n]+" "\n.TP\n\\\\fB\\1\\\\fI\\2\\\\fR\n"
    text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(APPEND COMMANDS "${text}")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/../docs/carom.1.in ${OUTPUT} @ONLY)
