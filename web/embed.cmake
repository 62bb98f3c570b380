# cmake -DOUTPUT=FILE -DFILES=LIST -P embed.cmake writes the C source of web_files.
set(source "#include \"files.h\"\n\nconst struct web_file web_files[] = {\n")
foreach(path ${FILES})
    get_filename_component(name "${path}" NAME)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND source "    {\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}    {0}};\n")
