fray_test(dice fray_dice)
