find_package(rapidcheck REQUIRED)
fray_test(dice fray_dice rapidcheck)
add_dependencies(dice_test fray)
target_compile_definitions(dice_test PRIVATE FRAY_PROGRAM="$<TARGET_FILE:fray>")
