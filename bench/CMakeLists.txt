add_library(bench_measure STATIC measure.c)

add_executable(bench_classic classic.c)
target_link_libraries(bench_classic PRIVATE bench_measure nimber_static PkgConfig::NIMBER_GMP)

add_executable(scanf_nim scanf_nim.c)
add_executable(empty empty.c)

add_executable(bench_sequences sequences.c)
target_link_libraries(bench_sequences PRIVATE bench_measure m)

add_executable(bench_periods periods.c)
target_link_libraries(bench_periods PRIVATE bench_measure)
target_compile_definitions(bench_periods PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(bench_theory theory.c)
target_link_libraries(bench_theory PRIVATE bench_measure)

add_executable(bench_rules rules.c)
target_link_libraries(bench_rules PRIVATE bench_measure)
target_compile_definitions(bench_rules PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(bench_laws laws.c corpus.c)
target_link_libraries(bench_laws PRIVATE bench_measure nimber_static PkgConfig::NIMBER_JANSSON)

add_executable(bench_boards boards.c)
target_link_libraries(bench_boards PRIVATE bench_measure m)
target_compile_definitions(bench_boards PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The yardsticks get every advantage, and the baseline is kept as it was stated.
add_executable(mex_loops mex_loops.c)
target_compile_options(mex_loops PRIVATE -O3 -march=native)
add_executable(baseline baseline.c)
target_compile_options(baseline PRIVATE -O3 -march=native -w)
