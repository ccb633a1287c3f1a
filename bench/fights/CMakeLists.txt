fray_benchmark(fights fray_games fray_lab)
target_compile_definitions(fights_bench PRIVATE FRAY_FIGHTS="${CMAKE_CURRENT_SOURCE_DIR}")
