#ifndef BENCH_TABLE_WORKLOADS_H
#define BENCH_TABLE_WORKLOADS_H

void bench_pool(void);
void bench_swarm(void);

#endif
