carom_bench(orders SOURCES orders.c)
