add_custom_target(benchmarks)
fray_subdirectories()
