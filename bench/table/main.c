#include "workloads.h"

#include "harness/harness.h"

int main(int argc, char **argv) {
    static const bench_workload workloads[] = {{"pool", bench_pool}, {"swarm", bench_swarm}};
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
