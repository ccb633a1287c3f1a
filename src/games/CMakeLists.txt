fray_subdirectories()

add_library(fray_games STATIC games.cpp)
target_link_libraries(fray_games PUBLIC fray_engine fray_urban_animal fray_domain)
