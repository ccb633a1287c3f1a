fray_test(domain fray_domain fray_test_support fray_games fray_lab)
