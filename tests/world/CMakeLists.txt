find_package(Threads REQUIRED)
carom_tests(carom_static Threads::Threads)
target_sources(world_test_support PRIVATE ../support/parts.c)
# The longest tests start first, so that none runs on alone at the end.
set_tests_properties(world_random_calls world_snapshot PROPERTIES COST 100)
