if(TARGET carom_scene_static)
  carom_tests(carom_scene_static)
endif()
