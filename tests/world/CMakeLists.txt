find_package(Threads REQUIRED)
carom_tests(carom_static Threads::Threads)
