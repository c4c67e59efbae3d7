#include "scenes.h"
#include "workloads.h"

#include "harness/harness.h"

enum {
    LISTED = 6
};

int main(int argc, char **argv) {
    bench_workload workloads[LISTED + EVERYDAY_SCENES] = {
        {"everyday", bench_everyday},           {"everyday-large", bench_everyday_large},
        {"long-steps", bench_long_steps},       {"horde", bench_horde},
        {"elastic-horde", bench_elastic_horde}, {"births", bench_births},
    };
    for (int i = 0; i < EVERYDAY_SCENES; i++) {
        workloads[LISTED + i] =
            (bench_workload){everyday_scenes[i].name, bench_one_scene, .on_request = true};
    }
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
