find_package(rapidcheck REQUIRED)
fray_test(dice fray_dice rapidcheck)
