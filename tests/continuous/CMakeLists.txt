carom_tests(carom_static)
target_sources(continuous_test_support PRIVATE ../support/parts.c)
