fray_test(cli fray_games)
add_dependencies(cli_test fray)
target_compile_definitions(cli_test PRIVATE FRAY_PROGRAM="$<TARGET_FILE:fray>")
