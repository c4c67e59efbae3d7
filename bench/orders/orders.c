/* How often, and by how much, each greedy order ends in a smaller bubble than `best` does. */
#include "harness/harness.h"

#include <carom/carom.h>
#include <math.h>
#include <stdio.h>

enum {
    CLUSTERS = 1000,
    MOST = 40
};

typedef struct bubble {
    double x, y, r;
} bubble;

/* In shares of the volume that `best` reaches. */
typedef struct shortfall {
    int count;
    double sum, worst;
} shortfall;

/* The rims of bubbles that have just met overlap by no more than this share of their radii. */
static const double deepest = 0.1;

static bool has_room(const bubble *all, int count, bubble next) {
    for (int i = 0; i < count; i++) {
        if (hypot(all[i].x - next.x, all[i].y - next.y) < (1 - deepest) * (all[i].r + next.r)) {
            return false;
        }
    }
    return true;
}

/* Each bubble is put against an earlier one, at any angle that leaves it room. */
static carom_world *make_cluster(uint64_t *seed, int count) {
    carom_world *world = NULL;
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    settings.on_touch = CAROM_TOUCH_MERGE;
    bench_require(carom_world_create(&world, &settings, NULL) == CAROM_OK, "no world");
    bubble all[MOST] = {{0}};
    for (int i = 0; i < count;) {
        bubble host = all[(int)bench_random(seed, 0, i)];
        double r = bench_random(seed, 0.5, 2);
        double distance = (host.r + r) * bench_random(seed, 1 - deepest, 1);
        double angle = bench_random(seed, 0, 2 * acos(-1));
        bubble next = {host.x + distance * cos(angle), host.y + distance * sin(angle), r};
        if (has_room(all, i, next)) {
            carom_circle circle;
            carom_circle_init(&circle, sizeof circle);
            circle.at = (carom_vec){next.x, next.y};
            circle.r = r;
            bench_require(carom_world_add_circle(world, &circle, NULL) == CAROM_OK, "no circle");
            all[i++] = next;
        }
    }
    return world;
}

static double largest_cubed(carom_world *world, int32_t order) {
    const carom_merge *merges = NULL;
    int64_t count = 0;
    bench_require(carom_world_plan_merges(world, order, &merges, &count) == CAROM_OK, "no plan");
    double r = 0;
    for (int64_t i = 0; i < count; i++) {
        r = fmax(r, merges[i].r);
    }
    return r * r * r;
}

static void report_percent(int size, const char *order, const char *figure, double share) {
    char text[80];
    snprintf(text, sizeof text, "%d bubbles, %s: %s", size, order, figure);
    bench_report(text, 100 * share, "%", NULL);
}

static void measure(int size) {
    static const char *const names[] = {
        [CAROM_ORDER_LARGEST] = "largest", [CAROM_ORDER_GAIN] = "gain"};
    shortfall shortfalls[2] = {{0}};
    uint64_t seed = (uint64_t)size;
    for (int cluster = 0; cluster < CLUSTERS; cluster++) {
        carom_world *world = make_cluster(&seed, size);
        double best = largest_cubed(world, CAROM_ORDER_BEST);
        for (int32_t order = 0; order < 2; order++) {
            double lack = 1 - largest_cubed(world, order) / best;
            bench_require(lack >= 0, "%s did better than best", names[order]);
            if (lack > 1e-9) {
                shortfalls[order].count++;
                shortfalls[order].sum += lack;
                shortfalls[order].worst = fmax(shortfalls[order].worst, lack);
            }
        }
        carom_world_destroy(world);
    }
    for (int32_t order = 0; order < 2; order++) {
        shortfall found = shortfalls[order];
        report_percent(size, names[order], "falls short in", (double)found.count / CLUSTERS);
        report_percent(size, names[order], "mean volume short, then",
                       found.sum / fmax(found.count, 1));
        report_percent(size, names[order], "most volume short", found.worst);
    }
}

static void bench_orders(void) {
    static const int sizes[] = {3, 5, 8, 12, 20, MOST};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        measure(sizes[i]);
    }
}

int main(int argc, char **argv) {
    const bench_workload workloads[] = {{"orders", bench_orders}};
    return bench_main(argc, argv, workloads, 1);
}
