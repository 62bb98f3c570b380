# The command line, its second program for pictures and the page, and its manual.
pkg_check_modules(NIMBER_HTTP REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c cli/${platform}/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/(handover|mpi|start|view)\\.c$")
add_library(nimber_commands OBJECT ${cli_sources})
target_include_directories(nimber_commands PRIVATE cli)
target_link_libraries(nimber_commands PUBLIC nimber_static PkgConfig::NIMBER_JANSSON PkgConfig::NIMBER_UTF8PROC)

include(cmake/page.cmake)
target_sources(nimber_web PRIVATE web/server.c web/listen.c)
target_link_libraries(nimber_web PUBLIC PkgConfig::NIMBER_HTTP)

# Linked statically and without librsvg, one program starts fast enough.
if(WIN32)
    enable_language(RC)
    add_executable(nimber cli/start.c cli/view.c cli/windows/nimber.rc)
    target_link_libraries(nimber PRIVATE nimber_commands nimber_web)
    target_link_libraries(nimber_web PUBLIC ws2_32)
    return()
endif()

pkg_check_modules(NIMBER_EDIT REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(NIMBER_RSVG REQUIRED IMPORTED_TARGET librsvg-2.0>=2.52)
target_link_libraries(nimber_commands PUBLIC PkgConfig::NIMBER_EDIT)
target_sources(nimber_web PRIVATE plot/png.c)
target_compile_definitions(nimber_web PRIVATE WITH_PNG)
target_link_libraries(nimber_web PUBLIC PkgConfig::NIMBER_RSVG)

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
