# cmake -DINPUT=FILE -DOUTPUT=FILE -P catalogue.cmake turns a .po file into C, whose strings are written alike.
# So the build needs no gettext. A fuzzy translation may not fit its placeholders, and is left out.
file(READ "${INPUT}" text)
string(REGEX REPLACE "\n#,[^\n]*fuzzy[^\n]*(\n[^\n]+)+" "" text "\n${text}")
string(REGEX REPLACE "\n#[^\n]*" "" text "${text}")
string(REPLACE "\nmsgid " "},\n{" text "${text}")
string(REPLACE "\nmsgstr " ", " text "${text}")
file(WRITE "${OUTPUT}" "#include \"base/language.h\"\n\nconst struct translation chinese[] = {{\"\", \"\"${text}}},
    *const chinese_end = chinese + sizeof chinese / sizeof *chinese;\n")
