carom_tests(carom_static)
