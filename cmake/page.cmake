# The page's routes, and the pictures. Neither needs a server.
file(GLOB embedded CONFIGURE_DEPENDS examples/rules/*.rule)
file(GLOB page_files CONFIGURE_DEPENDS web/page/* po/page/*.po)
if(NOT EMSCRIPTEN)
    list(APPEND embedded ${page_files})
endif()
add_custom_command(OUTPUT web_files.c DEPENDS ${embedded} web/embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=web_files.c "-DFILES=${embedded}" -P ${PROJECT_SOURCE_DIR}/web/embed.cmake)
file(GLOB web_sources CONFIGURE_DEPENDS plot/*.c web/*.c)
list(FILTER web_sources EXCLUDE REGEX "/(png|server|listen)\\.c$")
add_library(nimber_web OBJECT ${web_sources} web_files.c)
target_include_directories(nimber_web PUBLIC include plot web)
target_link_libraries(nimber_web PUBLIC PkgConfig::NIMBER_JANSSON ${threads} m)
