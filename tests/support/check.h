/* cmocka, with checks for doubles and statuses, and a seeded generator for property tests. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_ok(call) assert_int_equal(call, 0)
#define assert_near(got, want, within) check_near(got, want, within, #got, __FILE__, __LINE__)
#define assert_below(got, limit) check_below(got, limit, #got, __FILE__, __LINE__)

/* Declares a test that has no use for cmocka's state. */
#define TEST(name) static void name(__attribute__((unused)) void **cmocka_state)

void check_near(double got, double want, double within, const char *what, const char *file,
                int line);
void check_below(double got, double limit, const char *what, const char *file, int line);

/* The seeds that a program's property tests try. */
extern uint64_t first_seed, last_seed;
/* Takes the arguments `[FIRST] LAST` or `FIRST LAST TEST`. With none, the seeds are 1 to `last`. */
void take_seeds(int argc, char **argv, uint64_t last);

static inline int64_t seed_count(void) {
    return (int64_t)(last_seed - first_seed + 1);
}

uint64_t random_bits(uint64_t *seed);
double random_between(uint64_t *seed, double low, double high);

#endif
