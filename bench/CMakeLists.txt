add_library(bench_measure STATIC measure.c)

add_executable(bench_classic classic.c)
target_link_libraries(bench_classic PRIVATE bench_measure libnimber PkgConfig::GMP)

add_executable(scanf_nim scanf_nim.c)
add_executable(empty empty.c)
