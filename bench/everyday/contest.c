#include "contest.h"

#include "harness/harness.h"

#include <stdio.h>

const engine *const peers[PEERS] = {[BOX2D] = &box2d_engine, [CHIPMUNK] = &chipmunk_engine};

static bool takes_part(const engine *peer) {
    static bool told;
    if (!peer->create && bench_wants_peer(peer->name) && !told) {
        fprintf(stderr, "%s is not installed, so it is left out.\n", peer->name);
        told = true;
    }
    return peer->create && bench_wants_peer(peer->name);
}

static void report_audit(const char *name, const outcome *result, const char *overlap_target,
                         const char *escape_target) {
    const audit *found = &result->audit;
    if (found->samples) {
        bench_report_of("escapes", name, found->escapes, "", escape_target);
        bench_report_of("worst overlap", name, found->overlap, "r", overlap_target);
        bench_report_of("worst overlap with a fixture", name, found->fixture_overlap, "r",
                        overlap_target);
    }
    bench_report_of("mean height at the end", name, balls_mean_height(&result->balls), "", NULL);
}

contest_result hold_contest(const layout *input, const contest_targets *targets) {
    const engine *entrants[1 + PEERS] = {&carom_engine};
    int count = 1, place[PEERS] = {0};
    for (int peer = 0; peer < PEERS; peer++) {
        if (takes_part(peers[peer])) {
            place[peer] = count;
            entrants[count++] = peers[peer];
        }
    }
    outcome results[1 + PEERS];
    run_in_turns(entrants, count, input, true, results);

    contest_result made = {.carom = results[0]};
    double step = made.carom.seconds / input->steps;
    bench_report("Carom", 1e3 * step, "ms", NULL);
    bench_report_of("slowest step", "Carom", 1e3 * made.carom.slowest_step, "ms", NULL);
    bench_report_of("limited steps", "Carom", (double)made.carom.limited_steps, "", NULL);
    report_audit("Carom", &made.carom, targets->overlap, "<= 0");
    for (int peer = 0; peer < PEERS; peer++) {
        if (place[peer]) {
            const outcome *theirs = &results[place[peer]];
            bench_versus(peers[peer]->name, theirs->seconds / input->steps, step,
                         targets->against[peer]);
            report_audit(peers[peer]->name, theirs, NULL, NULL);
            made.against[peer] = theirs->seconds / made.carom.seconds;
        }
    }
    for (int i = 0; i < count; i++) {
        balls_free(&results[i].balls);
    }
    made.carom.balls = (balls){0};
    return made;
}
