#include "cli/progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24
};

static const double FIRST_DELAY = 0.5, REDRAW_DELAY = 0.1;

static struct {
    const char *unit;
    int64_t total;
    double began, next_draw;
    bool wanted, visible;
} bar;

static atomic_long interrupted_at; /* in whole seconds, + 1; 0 until then */

double crm_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void crm_progress_start(const char *unit, int64_t total) {
    bar.unit = unit;
    bar.total = total;
    bar.began = crm_now();
    bar.next_draw = bar.began + FIRST_DELAY;
    bar.wanted = isatty(STDERR_FILENO);
}

void crm_progress_show(int64_t done) {
    if (!bar.wanted || done <= 0 || done > bar.total || crm_now() < bar.next_draw) {
        return;
    }
    double now = crm_now();
    double share = (double)done / (double)bar.total;
    char cells[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) {
        cells[i] = i < share * BAR_WIDTH ? '#' : '-';
    }
    long long left = (long long)((now - bar.began) * (1 / share - 1) + 0.5);
    fprintf(stderr, "\r[%s] %3d%%  %lld/%lld %s  %lld:%02lld:%02lld left\033[K", cells,
            (int)(100 * share), (long long)done, (long long)bar.total, bar.unit, left / 3600,
            left / 60 % 60, left % 60);
    bar.visible = true;
    bar.next_draw = now + REDRAW_DELAY;
}

void crm_progress_clear(void) {
    if (bar.visible) {
        fputs("\r\033[K", stderr);
        bar.visible = false;
    }
}

/* `timeout` and `mpiexec` send a signal twice at once, which is no sign of impatience. */
static void note_interrupt(int number) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long first = 0;
    if (!atomic_compare_exchange_strong(&interrupted_at, &first, (long)now.tv_sec + 1) &&
        now.tv_sec > first) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void crm_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN) { /* nohup */
        sigaction(SIGHUP, &action, NULL);
    }
}

bool crm_interrupted(void) {
    return atomic_load_explicit(&interrupted_at, memory_order_relaxed) != 0;
}
