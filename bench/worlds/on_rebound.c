/* REBOUND comes as a Python package, so a script drives it. Its steps run wholly in C. */
#include "on_rebound.h"

#include "harness/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool has_rebound(void) {
    const char *python = getenv("REBOUND_PYTHON");
    return python && access(python, X_OK) == 0;
}

/* The script reads it as its standard input. */
static void offer(const layout *input) {
    FILE *file = tmpfile();
    bench_require(file != NULL, "cannot make a temporary file");
    const balls *set = &input->balls;
    fprintf(file, "%.17g %.17g %d\n", input->settings.max.x, input->settings.dt, input->steps);
    for (int i = 0; i < set->count; i++) {
        fprintf(file, "%.17g %.17g %.17g %.17g %.17g\n", set->at[i].x, set->at[i].y, set->v[i].x,
                set->v[i].y, set->r[i]);
    }
    rewind(file);
    dup2(fileno(file), STDIN_FILENO);
    fclose(file);
}

outcome run_rebound(const layout *input) {
    offer(input);
    setenv("REBOUND_SCRIPT", REBOUND_SCRIPT, 1);
    FILE *answer = popen("\"$REBOUND_PYTHON\" \"$REBOUND_SCRIPT\"", "r");
    bench_require(answer != NULL, "cannot start REBOUND");
    outcome result = {.balls = balls_make(input->balls.count, 0)};
    bool timed = fread(&result.seconds, sizeof result.seconds, 1, answer) == 1;
    result.balls.count = (int)fread(result.balls.r, sizeof(double), input->balls.count, answer);
    bench_require(pclose(answer) == 0 && timed, "REBOUND failed");
    return result;
}
