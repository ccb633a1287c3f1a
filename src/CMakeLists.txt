fray_subdirectories()
