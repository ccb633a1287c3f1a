fray_benchmark(dice fray_dice)
