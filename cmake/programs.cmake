# The command line, its second program for pictures and the page, and its manual.
pkg_check_modules(NIMBER_EDIT REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(NIMBER_RSVG REQUIRED IMPORTED_TARGET librsvg-2.0>=2.52)
pkg_check_modules(NIMBER_HTTP REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/(handover|mpi|start|view)\\.c$")
add_library(nimber_commands OBJECT ${cli_sources})
target_link_libraries(nimber_commands PUBLIC nimber_static PkgConfig::NIMBER_JANSSON PkgConfig::NIMBER_UTF8PROC
                                             PkgConfig::NIMBER_EDIT)

file(GLOB embedded CONFIGURE_DEPENDS web/page/* po/page/*.po examples/rules/*.rule)
add_custom_command(OUTPUT web_files.c DEPENDS ${embedded} web/embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=web_files.c "-DFILES=${embedded}" -P ${PROJECT_SOURCE_DIR}/web/embed.cmake)
file(GLOB web_sources CONFIGURE_DEPENDS plot/*.c web/*.c)
add_library(nimber_web OBJECT ${web_sources} web_files.c)
target_include_directories(nimber_web PUBLIC include plot web)
target_link_libraries(nimber_web PUBLIC PkgConfig::NIMBER_JANSSON PkgConfig::NIMBER_RSVG PkgConfig::NIMBER_HTTP -pthread m)

add_executable(nimber-view cli/start.c cli/view.c)
target_link_libraries(nimber-view PRIVATE nimber_commands nimber_web)

add_executable(nimber cli/start.c cli/handover.c)
target_link_libraries(nimber PRIVATE nimber_commands)
add_dependencies(nimber nimber-view)

if(NIMBER_MPI)
    pkg_check_modules(NIMBER_OMPI REQUIRED IMPORTED_TARGET ompi-c)
    add_executable(nimber-mpi cli/mpi.c cli/handover.c)
    target_link_libraries(nimber-mpi PRIVATE nimber_commands PkgConfig::NIMBER_OMPI)
endif()

file(GLOB manual_sources CONFIGURE_DEPENDS manual/*.c)
add_executable(nimber-manual ${manual_sources} cli/commands.c)
target_include_directories(nimber-manual PRIVATE cli)
target_link_libraries(nimber-manual PRIVATE nimber_static)
set(manuals nimber.1 nimber.bash nimber.zsh nimber.fish)
add_custom_command(OUTPUT ${manuals} COMMAND nimber-manual DEPENDS nimber-manual)
add_custom_target(nimber_manuals ALL DEPENDS ${manuals})
