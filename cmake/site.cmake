# The library and the page's routes as WebAssembly. release/site makes a folder of that and the page.
include(cmake/page.cmake)
add_executable(nimber web/site/bridge.c)
target_link_libraries(nimber PRIVATE nimber_web nimber_static)
target_link_options(nimber PRIVATE --no-entry -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sEXPORTED_FUNCTIONS=_site_reply,_free -sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToNewUTF8,HEAPU8)
