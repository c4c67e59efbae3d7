/* Whole frames at 1920 by 1080: a tick, the draw list and its pixels, but no window to show them.
 */
#include "games/app.h"
#include "harness/harness.h"

#include <carom/circles.h>
#include <carom/draw_render.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    WARM_UP = 10,
    CROWD = 100000
};

static crm_app *open_app(const char *name, int32_t threads) {
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = threads;
    crm_app_setup setup = {.game = {.name = name, .seed = 1, .runtime = &runtime},
                           .autopilot = true};
    crm_app *app = NULL;
    char message[CRM_MESSAGE_SIZE];
    bench_require(!crm_app_create(&app, &setup, message), "%s", message);
    crm_app_resize(app, WIDTH, HEIGHT);
    return app;
}

static void time_frames(crm_app *app, int frames, const char *figure, const char *target) {
    carom_drawing *drawing = NULL;
    carom_renderer *renderer = NULL;
    bench_require(!carom_drawing_create(&drawing) && !carom_renderer_create(&renderer),
                  "no memory");
    uint32_t *pixels = bench_allocate((size_t)WIDTH * HEIGHT, sizeof *pixels);
    double *times = bench_allocate((size_t)frames, sizeof *times), total = 0, ticking = 0;
    for (int frame = -WARM_UP; frame < frames; frame++) {
        double start = bench_now();
        bench_require(!crm_app_tick(app), "%s", crm_app_error(app));
        double ticked = bench_now();
        bench_require(!crm_app_draw(app, drawing) &&
                          !carom_renderer_render(renderer, drawing, pixels, 4 * WIDTH),
                      "the frame was not drawn");
        if (frame >= 0) {
            times[frame] = bench_now() - start;
            total += times[frame];
            ticking += ticked - start;
        }
    }
    bench_sort(times, (size_t)frames);
    bench_report(figure, 1e3 * total / frames, "ms", target);
    bench_report("of which the tick", 1e3 * ticking / frames, "ms", NULL);
    bench_report("95% of frames under", 1e3 * times[frames * 95 / 100], "ms", NULL);
    free(times);
    free(pixels);
    carom_renderer_destroy(renderer);
    carom_drawing_destroy(drawing);
}

static void time_game(const char *name, const char *target) {
    crm_app *app = open_app(name, 1);
    time_frames(app, 900, "frame", target);
    bench_require(crm_app_game(app)->score > 0, "the autopilot did not play");
    crm_app_destroy(app);
}

static void pinball(void) {
    time_game("pinball", "<= 8");
}

static void bubbles(void) {
    time_game("bubbles", "<= 16.6");
}

/* An elastic gas that fills the window, in continuous stepping. `carom play` uses all cores. */
static void crowd(void) {
    char path[] = "/tmp/carom-crowd-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    bench_require(file != NULL, "cannot write a scene");
    fprintf(file,
            "{\"bounds\": {\"min\": [0, 0], \"max\": [1200, 600]},"
            " \"scatter\": [{\"count\": %d, \"r\": [0.5, 0.5], \"v\": 5}]}",
            CROWD);
    fclose(file);
    crm_app *apps[] = {open_app(path, 1), open_app(path, 2)};
    unlink(path);
    time_frames(apps[0], 120, "frame, on one thread", NULL);
    if (!bench_alone()) {
        time_frames(apps[1], 120, "frame, on two threads", "<= 16.6");
    }
    for (int i = 0; i < 2; i++) {
        bench_require(carom_world_circle_count(crm_app_game(apps[i])->world) == CROWD,
                      "circles were lost");
        crm_app_destroy(apps[i]);
    }
}

int main(int argc, char **argv) {
    const bench_workload workloads[] = {
        {"frame-pinball", pinball}, {"frame-bubbles", bubbles}, {"frame-crowd", crowd}};
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
