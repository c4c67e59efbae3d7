#include "support/check.h"

#include <math.h>
#include <stdlib.h>

void check_near(double got, double want, double within, const char *what, const char *file,
                int line) {
    if (!(fabs(got - want) <= within)) {
        print_error("%s is %.17g, and should be %.17g within %g\n", what, got, want, within);
        _fail(file, line);
    }
}

void check_below(double got, double limit, const char *what, const char *file, int line) {
    if (!(got < limit)) {
        print_error("%s is %.17g, and should be below %.17g\n", what, got, limit);
        _fail(file, line);
    }
}

uint64_t first_seed, last_seed;

void take_seeds(int argc, char **argv, uint64_t last) {
    first_seed = argc > 2 ? strtoull(argv[1], NULL, 10) : 1;
    last_seed = argc > 1 ? strtoull(argv[argc > 2 ? 2 : 1], NULL, 10) : last;
    if (last_seed < first_seed) {
        print_error("The last seed is below the first, so nothing would be tested.\n");
        exit(EXIT_FAILURE);
    }
    cmocka_set_test_filter(argc > 3 ? argv[3] : NULL);
}

/* SplitMix64. */
uint64_t random_bits(uint64_t *seed) {
    uint64_t bits = *seed += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * (double)(random_bits(seed) >> 11) * 0x1p-53;
}
