add_custom_target(tests)
fray_subdirectories()
