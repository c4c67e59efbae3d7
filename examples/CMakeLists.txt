# Each example is also a test, which passes if it prints what it should.
function(carom_example name expected)
  add_executable(example_${name} ${name}.c)
  carom_apply_flags(example_${name})
  target_link_libraries(example_${name} PRIVATE carom_static)
  add_test(NAME example_${name} COMMAND example_${name})
  set_tests_properties(example_${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "${expected}" FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

carom_example(pegs "the ball is at -?[0-9.]+, -[0-9]")
carom_example(fruit_jar "has settled, with:.* melon")
carom_example(aim_preview "bounce.*exactly as foreseen")
carom_example(rollback "worlds differ.*they agree")

# tests/window plays this one.
if(CAROM_WINDOW AND TARGET PkgConfig::SDL2)
  add_executable(example_first_game first_game.c)
  carom_apply_flags(example_first_game)
  target_link_libraries(example_first_game PRIVATE carom_draw_static PkgConfig::SDL2)
endif()
