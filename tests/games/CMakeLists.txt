if(NOT TARGET carom_games)
  return()
endif()
carom_tests(carom_games)

# games_soak plays a dozen games by default. The full thousand are in halves, to run side by side.
foreach(first_seed 1 501)
  math(EXPR last_seed "${first_seed} + 499")
  add_test(NAME games_soak_from_${first_seed} COMMAND games_soak ${first_seed} ${last_seed})
  set_tests_properties(games_soak_from_${first_seed} PROPERTIES LABELS long)
endforeach()

# Likewise, 200 games of fruit and of pool.
foreach(first_seed 1 101)
  math(EXPR last_seed "${first_seed} + 99")
  add_test(NAME games_endings_from_${first_seed} COMMAND games_endings ${first_seed} ${last_seed})
  set_tests_properties(games_endings_from_${first_seed} PROPERTIES LABELS long TIMEOUT 600)
endforeach()
