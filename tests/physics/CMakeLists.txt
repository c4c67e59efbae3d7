if(TARGET carom_scene_static)
  carom_tests(carom_scene_static)
  target_sources(physics_test_support PRIVATE ../support/parts.c)
endif()
