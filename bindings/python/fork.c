/* A forked child has none of its parent's threads, and GCC's OpenMP would wait for them for ever.
 * They are let go before each fork, so that both processes start new ones when they need them. */
#ifdef _OPENMP
#include <omp.h>
#include <pthread.h>

static void release_threads(void) {
    omp_pause_resource_all(omp_pause_soft);
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(release_threads, NULL, NULL);
}
#endif
