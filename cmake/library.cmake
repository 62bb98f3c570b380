# The library, compiled once and linked both ways. The prefix keeps its cache entries apart from a parent project's.
pkg_check_modules(NIMBER_GMP REQUIRED IMPORTED_TARGET gmp>=6.2)
pkg_check_modules(NIMBER_JANSSON REQUIRED IMPORTED_TARGET jansson>=2.14)
pkg_check_modules(NIMBER_UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(NIMBER_XXHASH REQUIRED libxxhash>=0.8) # used inline, from its header
if(NOT EMSCRIPTEN)
    set(threads -pthread)
endif()
set(library_needs ${NIMBER_GMP_LINK_LIBRARIES} ${NIMBER_JANSSON_LINK_LIBRARIES} ${NIMBER_UTF8PROC_LINK_LIBRARIES} ${threads})

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/base/platform/[a-z]+/")
file(GLOB platform_sources CONFIGURE_DEPENDS src/base/platform/${platform}/*.c)
if(EMSCRIPTEN)
    list(APPEND platform_sources src/base/platform/posix/files.c)
endif()
add_custom_command(OUTPUT chinese.c DEPENDS po/zh.po cmake/catalogue.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/po/zh.po -DOUTPUT=chinese.c -P ${PROJECT_SOURCE_DIR}/cmake/catalogue.cmake)
add_library(nimber_objects OBJECT ${library_sources} ${platform_sources} chinese.c)
set_target_properties(nimber_objects PROPERTIES POSITION_INDEPENDENT_CODE ${with_shared} C_VISIBILITY_PRESET hidden
                                                INTERPROCEDURAL_OPTIMIZATION OFF)
target_include_directories(nimber_objects PUBLIC include src ${NIMBER_XXHASH_INCLUDE_DIRS})
target_compile_definitions(nimber_objects PRIVATE NIMBER_VERSION="${PROJECT_VERSION}")
target_compile_options(nimber_objects PRIVATE ${threads} -fno-semantic-interposition -fno-lto)
target_link_libraries(nimber_objects PUBLIC PkgConfig::NIMBER_GMP PkgConfig::NIMBER_JANSSON PkgConfig::NIMBER_UTF8PROC ${threads})
if(WIN32)
    target_include_directories(nimber_objects PUBLIC src/base/platform/windows)
elseif(APPLE)
    list(APPEND library_needs iconv)
    target_link_libraries(nimber_objects PUBLIC iconv)
endif()

# DOT files are read by Graphviz's library, if it is found. It is loaded by name when one comes.
pkg_check_modules(NIMBER_CGRAPH QUIET libcgraph)
if(NIMBER_CGRAPH_FOUND AND platform STREQUAL "posix")
    list(GET NIMBER_CGRAPH_LINK_LIBRARIES 0 cgraph)
    file(REAL_PATH ${cgraph} cgraph)
    string(REGEX MATCH "libcgraph(\\.so\\.[0-9]+|\\.[0-9]+\\.dylib)" cgraph ${cgraph})
    target_compile_definitions(nimber_objects PRIVATE CGRAPH_LIBRARY="${cgraph}")
    target_include_directories(nimber_objects SYSTEM PRIVATE ${NIMBER_CGRAPH_INCLUDE_DIRS})
    target_link_libraries(nimber_objects PUBLIC ${CMAKE_DL_LIBS})
    list(APPEND library_needs ${CMAKE_DL_LIBS})
else()
    message(STATUS "Graphviz's libcgraph was not found, so DOT files will be refused")
endif()

if(EMSCRIPTEN)
    add_library(nimber_static INTERFACE)
    target_link_libraries(nimber_static INTERFACE nimber_objects $<TARGET_OBJECTS:nimber_objects>)
    return()
endif()

add_library(nimber_shared SHARED $<TARGET_OBJECTS:nimber_objects>)
set_target_properties(nimber_shared PROPERTIES EXPORT_NAME nimber VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(nimber_shared PRIVATE ${library_needs})
if(WIN32) # A DLL's exports are listed, so they are read off the header.
    file(READ include/nimber.h header)
    string(REGEX MATCHALL "\n[a-su-z][^\n(]*[ *]nimber_[a-z_0-9]+\\(" exports "${header}")
    list(TRANSFORM exports REPLACE ".*[ *](nimber_[a-z_0-9]+)\\($" "\\1")
    list(JOIN exports "\n" exports)
    file(CONFIGURE OUTPUT nimber.def CONTENT "EXPORTS\n${exports}\n")
    target_sources(nimber_shared PRIVATE ${PROJECT_BINARY_DIR}/nimber.def)
endif()

# An archive shows even hidden names to the linker. Within one object they can be made local, unless it is for LTO.
if(WIN32 OR APPLE)
    add_library(nimber_static STATIC $<TARGET_OBJECTS:nimber_objects>)
else()
    add_custom_command(OUTPUT nimber.o DEPENDS nimber_objects $<TARGET_OBJECTS:nimber_objects> COMMAND_EXPAND_LISTS VERBATIM
        COMMAND ${CMAKE_LINKER} -r -o nimber-open.o $<TARGET_OBJECTS:nimber_objects>
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden nimber-open.o nimber.o)
    add_library(nimber_static STATIC nimber.o)
endif()
set_target_properties(nimber_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)
target_link_libraries(nimber_static INTERFACE ${library_needs})

foreach(library nimber_shared nimber_static)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME nimber)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()

add_library(nimber::static ALIAS nimber_static)
if(BUILD_SHARED_LIBS)
    add_library(nimber::nimber ALIAS nimber_shared)
else()
    add_library(nimber::nimber ALIAS nimber_static)
endif()
