/* All that a sweep needs of MPI. The module carom_mpi.so provides it. A failure ends the job, which
 * is MPI's default. Any thread may call these, but one at a time. */
#ifndef CRM_CLI_SWEEP_LINK_H
#define CRM_CLI_SWEEP_LINK_H

#include <stdbool.h>

typedef struct crm_mpi {
    /* False if this MPI cannot be used from more than one thread. */
    bool (*start)(int *rank, int *ranks);
    void (*stop)(void);
    void (*send)(int rank, const void *bytes, int size);
    /* Whether a message has come, from whom, and its size. It does not wait. */
    bool (*peek)(int *rank, int *size);
    void (*receive)(int rank, void *bytes, int size);
} crm_mpi;

#define CRM_MPI_SYMBOL "carom_mpi_link"

#endif
