# No archive, since Emscripten's linker takes a static function in one for the C library's of that name.
add_library(test_support OBJECT support.c oracle.c explanation.c)
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC nimber_objects PkgConfig::CMOCKA)

if(CMAKE_CROSSCOMPILING)
    include(cross.cmake)
    return()
endif()
target_sources(test_support PRIVATE shell.c)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support nimber_objects)
    add_dependencies(${name} nimber example_solve example_words)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

foreach(name solve words)
    add_executable(example_${name} ${PROJECT_SOURCE_DIR}/examples/${name}.c)
    target_link_libraries(example_${name} PRIVATE nimber::nimber)
endforeach()

# The recipe's example is taken from the page itself.
set(page ${PROJECT_SOURCE_DIR}/docs/architecture.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} recipe)
string(REGEX MATCH "```c\n([^`]*)```" recipe "${recipe}")
file(CONFIGURE OUTPUT recipe.c CONTENT "@CMAKE_MATCH_1@" @ONLY)
target_sources(test_recipe PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/recipe.c)
target_link_options(test_recipe PRIVATE -Wl,--wrap=game_type_named)

target_link_options(test_allocation PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
set_tests_properties(test_plot PROPERTIES
    ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
target_link_libraries(test_plot PRIVATE PkgConfig::PNG)

# The page's tests need the packages that scripts/setup installs.
foreach(name server page clicks faults)
    add_test(NAME web_${name} COMMAND node --test web/tests/${name}.test.js WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(web_${name} PROPERTIES TIMEOUT 600 ENVIRONMENT NIMBER=$<TARGET_FILE:nimber>)
endforeach()

# The longest start first, so that no core stands idle at the end.
set_tests_properties(test_automatic_laws test_automata test_check test_discover test_list_laws test_conformance test_kernels web_page web_clicks web_faults PROPERTIES COST 1000)
set_tests_properties(test_allocation test_boards test_by_law test_docs test_large test_rules test_sample PROPERTIES COST 100)

# The Python package runs from links, beside the shared library. Sanitizers would have to be loaded before Python.
if(NOT NIMBER_SANITIZE)
    set(package ${PROJECT_BINARY_DIR}/python/nimber)
    file(GLOB modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/nimber/*.py)
    file(REMOVE_RECURSE ${package})
    file(MAKE_DIRECTORY ${package})
    foreach(file ${modules} ${PROJECT_BINARY_DIR}/libnimber.so)
        get_filename_component(name ${file} NAME)
        file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
    endforeach()
    add_test(NAME python COMMAND ${PROJECT_SOURCE_DIR}/scripts/python -B -m unittest discover -s tests/python
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(python PROPERTIES TIMEOUT 600 COST 100 ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
