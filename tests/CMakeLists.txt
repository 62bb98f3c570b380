add_library(test_support STATIC support.c oracle.c shell.c)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC libnimber PkgConfig::CMOCKA PkgConfig::GMP PkgConfig::JANSSON)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_dependencies(${name} nimber example_solve example_words)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

foreach(name solve words)
    add_executable(example_${name} ${PROJECT_SOURCE_DIR}/examples/${name}.c)
    target_link_libraries(example_${name} PRIVATE nimber::nimber)
endforeach()

target_link_options(test_allocation PRIVATE -Wl,--wrap=malloc,--wrap=realloc)
target_link_libraries(test_plot PRIVATE PkgConfig::PNG)

# The page's tests need the packages that scripts/setup installs.
foreach(name server page)
    add_test(NAME web_${name} COMMAND node --test tests/page/${name}.test.js WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(web_${name} PROPERTIES TIMEOUT 600 ENVIRONMENT NIMBER=$<TARGET_FILE:nimber>)
endforeach()
