fray_benchmark(smart fray_games fray_lab)
