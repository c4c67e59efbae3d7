#include "workloads.h"

#include "harness/harness.h"

int main(int argc, char **argv) {
    static const bench_workload workloads[] = {
        {"merge", bench_merge},
        {"merge-continuous", bench_merge_continuous},
        {"merge-million", bench_merge_million},
        {"gas", bench_gas},
        {"pachinko", bench_pachinko},
        {"pile", bench_pile},
        {"tunnelling", bench_tunnelling},
        {"fixtures", bench_fixtures},
        {"sensor", bench_sensor},
        {"chain", bench_chain},
        {"predict", bench_predict},
    };
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
