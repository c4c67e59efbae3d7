#include "cli/sweep/link.h"

#include <mpi.h>
#include <stddef.h>

static bool start(int *rank, int *ranks) {
    int threading = MPI_THREAD_SINGLE;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, rank);
    MPI_Comm_size(MPI_COMM_WORLD, ranks);
    return threading >= MPI_THREAD_SERIALIZED;
}

static void stop(void) {
    MPI_Finalize();
}

static void send_to(int rank, const void *bytes, int size) {
    MPI_Send(bytes, size, MPI_BYTE, rank, 0, MPI_COMM_WORLD);
}

static bool peek(int *rank, int *size) {
    int found = 0;
    MPI_Status status;
    /* A first probe may only take in what has arrived, and leave it for the next to find. */
    for (int probe = 0; probe < 2 && !found; probe++) {
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &status);
    }
    if (found) {
        *rank = status.MPI_SOURCE;
        MPI_Get_count(&status, MPI_BYTE, size);
    }
    return found;
}

static void receive(int rank, void *bytes, int size) {
    MPI_Recv(bytes, size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

__attribute__((visibility("default")))
const crm_mpi carom_mpi_link = {start, stop, send_to, peek, receive};
