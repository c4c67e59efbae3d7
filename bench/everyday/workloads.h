#ifndef BENCH_EVERYDAY_WORKLOADS_H
#define BENCH_EVERYDAY_WORKLOADS_H

void bench_everyday(void);
void bench_everyday_large(void);
/* The scene that has the running workload's name. */
void bench_one_scene(void);
void bench_long_steps(void);
void bench_horde(void);
void bench_elastic_horde(void);
void bench_births(void);

#endif
