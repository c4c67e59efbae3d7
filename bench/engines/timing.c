/* Carom against itself: its floor, its memory, its threads, and one layout against another. */
#include "engines.h"

#include "harness/harness.h"

#include <stdlib.h>

enum {
    STATE_BYTES = 5 * sizeof(double) /* a position, a velocity and a radius */
};

typedef struct usage {
    size_t now, peak;
} usage;

typedef union block_header {
    size_t bytes;
    max_align_t alignment;
} block_header;

static void *count_memory(void *context, void *block, size_t bytes) {
    usage *used = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    used->now += bytes - (header ? header->bytes : 0);
    used->peak = used->now > used->peak ? used->now : used->peak;
    if (!bytes) {
        free(header);
        return NULL;
    }
    block_header *moved = realloc(header, sizeof *header + bytes);
    if (!moved) {
        return NULL;
    }
    moved->bytes = bytes;
    return moved + 1;
}

static outcome run_once(const layout *input, int threads, usage *used) {
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = threads;
    runtime.reallocate = used ? count_memory : NULL;
    runtime.memory_context = used;
    return run_engine(&carom_engine, input, &runtime, false);
}

size_t peak_bytes(const layout *input) {
    usage used = {0};
    outcome result = run_once(input, 1, &used);
    balls_free(&result.balls);
    return used.peak;
}

void report_carom(const layout *input, const outcome *result) {
    double step = result->seconds / input->steps;
    bench_report("Carom", 1e3 * step, "ms", NULL);
    bench_floor(step, (size_t)input->balls.count * STATE_BYTES);
}

typedef struct entrant {
    const layout *input;
    int threads;
    const outcome *known; /* whose bits it must give; may be NULL */
} entrant;

static double seconds_of(const void *data) {
    const entrant *own = data;
    outcome result = run_once(own->input, own->threads, NULL);
    bench_require(!own->known || result.hash == own->known->hash, "%d threads gave other bits",
                  own->threads);
    balls_free(&result.balls);
    return result.seconds;
}

double time_ratio(const layout *first, const layout *second) {
    return bench_ratio(seconds_of, &(entrant){first, 1}, &(entrant){second, 1});
}

void report_two_threads(const layout *input, const outcome *one, const char *target) {
    double gain = bench_ratio(seconds_of, &(entrant){input, 1, one}, &(entrant){input, 2, one});
    bench_report("two threads against one", gain, "x", target);
}
