# A program of its own rather than a Google Benchmark, since it times a server from outside.
add_executable(table_bench table.cpp ${PROJECT_SOURCE_DIR}/tests/table/harness/wire.cpp)
target_include_directories(table_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(table_bench PRIVATE fray_server fray_games)
add_dependencies(benchmarks table_bench)
