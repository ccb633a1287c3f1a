fray_test(domain fray_domain fray_test_support)
