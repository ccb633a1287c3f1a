fray_test(server fray_table_harness)

# What the fuzzer of the same name links.
add_library(fray_api INTERFACE)
target_include_directories(fray_api INTERFACE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fray_api INTERFACE fray_server fray_games)
