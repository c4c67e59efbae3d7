carom_tests(carom_static)
target_sources(discrete_test_support PRIVATE ../support/parts.c)
