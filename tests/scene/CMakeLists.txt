if(TARGET carom_scene_static)
  carom_tests(carom_scene_static)
  target_link_options(scene_memory PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
endif()
