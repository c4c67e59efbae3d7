find_package(Threads REQUIRED)
carom_tests(carom_static Threads::Threads)
target_sources(world_test_support PRIVATE ../support/parts.c)
