fray_test(lab fray_lab fray_test_support)
