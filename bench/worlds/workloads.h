#ifndef BENCH_WORLDS_WORKLOADS_H
#define BENCH_WORLDS_WORKLOADS_H

void bench_merge(void);
void bench_merge_continuous(void);
void bench_merge_million(void);
void bench_gas(void);
void bench_pachinko(void);
void bench_pile(void);
void bench_tunnelling(void);
void bench_fixtures(void);
void bench_sensor(void);
void bench_chain(void);
void bench_predict(void);

#endif
