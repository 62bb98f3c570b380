# The tests that need no shell, for Wine and for Node.js. release/run runs them.
target_sources(test_support PRIVATE no_shell.c)
target_compile_definitions(test_support PUBLIC $<$<BOOL:${EMSCRIPTEN}>:_UINTPTR_T_DEFINED>) # or cmocka defines it again
foreach(name automata classics conformance expressions kernels known large misere notation saltus)
    add_executable(test_${name} test_${name}.c)
    target_link_libraries(test_${name} PRIVATE test_support nimber_objects)
    add_test(NAME test_${name} COMMAND test_${name})
    if(EMSCRIPTEN)
        target_link_options(test_${name} PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
    endif()
endforeach()
