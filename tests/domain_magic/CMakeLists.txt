fray_test(domain_magic fray_domain fray_test_support)
target_sources(domain_magic_test PRIVATE ../domain/bout.cpp)
