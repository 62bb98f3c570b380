# Which folder of src/base/platform and of cli serves this system, and the flags that it needs.
set(platform posix)
set(with_shared ON)
if(WIN32)
    set(platform windows)
    # gcc checks formats by Microsoft's printf, though mingw-w64's is the one used. And it may spill AVX registers to
    # a stack that it has not aligned (its bug 54412).
    add_compile_options(-Wno-format -Wa,-muse-unaligned-vector-move)
    add_compile_definitions(UTF8PROC_STATIC WIN32_LEAN_AND_MEAN)
    add_link_options(-static -Wl,--wrap=__mingw_pformat,--undefined=__wrap___mingw_pformat,--stack,8388608)
elseif(EMSCRIPTEN)
    set(platform browser)
    set(with_shared OFF)
    add_compile_options(-msimd128 -sSUPPORT_LONGJMP=wasm -Wno-enum-float-conversion -Wno-unused-command-line-argument)
    add_link_options(-sSUPPORT_LONGJMP=wasm -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
                     --js-library=${PROJECT_SOURCE_DIR}/web/site/link/imports.js)
endif()
