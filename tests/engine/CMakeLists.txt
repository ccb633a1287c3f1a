fray_test(engine fray_test_support)
