# cmake -DSCENES=FOLDER -DOUTPUT=FILE.c -P embed.cmake writes the folder's scenes as C arrays.
get_filename_component(SCENES "${SCENES}" ABSOLUTE)
file(GLOB names RELATIVE "${SCENES}" "${SCENES}/*.json")
list(TRANSFORM names REPLACE "\\.json$" "")
list(SORT names)

set(arrays "")
set(entries "")
foreach(name ${names})
  file(READ "${SCENES}/${name}.json" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
  string(MAKE_C_IDENTIFIER "scene_${name}" array)
  string(APPEND arrays "static const unsigned char ${array}[] = {\n${bytes}0};\n")
  string(APPEND entries "    {\"${name}\", ${array}, sizeof ${array} - 1},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"scene/bundled.h\"\n\n${arrays}\n"
  "const crm_bundled crm_bundle[] = {\n${entries}    {NULL, NULL, 0}};\n")
