add_library(test_support STATIC support.c oracle.c shell.c)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC libnimber PkgConfig::CMOCKA PkgConfig::GMP PkgConfig::JANSSON)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_dependencies(${name} nimber example_solve)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

add_executable(example_solve ${PROJECT_SOURCE_DIR}/examples/solve.c)
target_link_libraries(example_solve PRIVATE nimber::nimber)

target_link_options(test_allocation PRIVATE -Wl,--wrap=malloc,--wrap=realloc)
