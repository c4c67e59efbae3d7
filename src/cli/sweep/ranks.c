#include "cli/sweep/ranks.h"

#include "cli/failure.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MODULE "carom_mpi.so"

/* What a follower sends. After it come the result's lines, each with its NUL. Rank 0 answers all
 * but LEAVING with a run's number, and sends one first to say whether there is a sweep at all. */
typedef struct note {
    enum {
        ASKING,
        BRINGING,
        LEAVING
    } purpose;
    int32_t status;
    int64_t run;
    uint64_t mark; /* of the follower's own plan */
} note;

/* What each launcher tells its tasks. One may run under another, so the nearest is first. */
static const struct launcher {
    const char *rank, *count; /* names in the environment; not all give a count */
    bool joins;               /* MPI can find the other tasks through it */
} LAUNCHERS[] = {
    {"PMI_RANK", "PMI_SIZE", true},
    {"PMI_ID", NULL, true}, /* mpiexec -pmi-port */
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", true},
    {"PMIX_RANK", "SLURM_STEP_NUM_TASKS", true},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", false},
};

typedef struct launch {
    int64_t rank, count; /* CAROM_NONE if it is not told */
    bool joins;
} launch;

static int64_t number_in(const char *variable) {
    const char *text = variable ? getenv(variable) : NULL;
    int64_t number = 0;
    return text && crm_parse_integer(text, &number) ? number : CAROM_NONE;
}

static launch find_launch(void) {
    for (size_t i = 0; i < sizeof LAUNCHERS / sizeof *LAUNCHERS; i++) {
        launch found = {number_in(LAUNCHERS[i].rank), number_in(LAUNCHERS[i].count),
                        LAUNCHERS[i].joins};
        /* A batch script has a SLURM_PROCID too, but is no step of several tasks. */
        if (found.rank != CAROM_NONE && (found.joins || found.count != CAROM_NONE)) {
            return found;
        }
    }
    return (launch){.count = 1};
}

/* The module lies beside the program in a build, and among the libraries once installed. */
static const crm_mpi *load_link(void) {
    char program[PATH_MAX] = "", path[2 * PATH_MAX];
    const char *folder =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? dirname(program) : ".";
    snprintf(path, sizeof path, "%s/" MODULE, folder);
    if (access(path, F_OK) != 0) {
        snprintf(path, sizeof path, "%s/" CRM_LINK_FOLDER "/" MODULE, folder);
    }
    void *module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    return module ? dlsym(module, CRM_MPI_SYMBOL) : NULL;
}

int crm_ranks_join(crm_ranks *ranks) {
    launch launched = find_launch();
    ranks->count = 1;
    if (launched.count == 1) {
        return 0;
    }
    if (!launched.joins) {
        return crm_fail("srun started %lld tasks with no MPI to join them, so each would do the "
                        "whole sweep; use mpiexec or srun --mpi=pmi2, or unset SLURM_PROCID if "
                        "each task has a sweep of its own",
                        (long long)launched.count);
    }
    ranks->mpi = load_link();
    if (!ranks->mpi) {
        return crm_fail("an MPI launcher started this sweep, but Carom was built without MPI or "
                        "cannot load it: %s",
                        dlerror());
    }
    if (!ranks->mpi->start(&ranks->rank, &ranks->count)) {
        ranks->led = true;
        return crm_fail("this MPI does not allow threads (MPI_THREAD_SERIALIZED)");
    }
    if (ranks->count == 1 && (launched.count > 1 || launched.rank > 0)) {
        return crm_fail("the launcher does not belong to the MPI that Carom was built with, so "
                        "each rank would do the whole sweep");
    }
    return 0;
}

static void send_run(const crm_ranks *ranks, int rank, int64_t run) {
    ranks->mpi->send(rank, &run, sizeof run);
}

void crm_ranks_leave(crm_ranks *ranks) {
    for (int rank = 1; ranks->rank == 0 && !ranks->led && rank < ranks->count; rank++) {
        send_run(ranks, rank, CRM_NO_MORE);
    }
    if (ranks->mpi) {
        ranks->mpi->stop();
    }
}

/* MPI's own waiting spins, and would take a core from the runs. */
static int await_message(const crm_ranks *ranks, int *rank) {
    int size = 0;
    for (int waits = 0; !ranks->mpi->peek(rank, &size);) {
        crm_wait_a_little(&waits);
    }
    return size;
}

/* With a message lost the ranks could not agree to stop, so the launcher is left to end them. */
static void *or_exit(void *memory) {
    if (!memory) {
        _exit(crm_fail("out of memory"));
    }
    return memory;
}

static crm_run_result unpack(const crm_ranks *ranks, int rank, const note *head) {
    crm_run_result result = {.run = head->run, .status = head->status};
    if (head->mark != ranks->mark) {
        result.status = CRM_EXIT_BAD_INPUT;
        char why[128];
        snprintf(why, sizeof why, "rank %d does not see the same scene and options as rank 0",
                 rank);
        result.lines[0] = strdup(why);
        return result;
    }
    const char *line = (const char *)(head + 1);
    for (int part = 0; part < CRM_PART_COUNT; part++, line += strlen(line) + 1) {
        result.lines[part] = *line ? or_exit(strdup(line)) : NULL;
    }
    return result;
}

static void serve(void *context) {
    const crm_ranks *ranks = context;
    for (int present = ranks->count - 1; present > 0;) {
        int rank = 0, size = await_message(ranks, &rank);
        note *head = or_exit(malloc((size_t)size));
        ranks->mpi->receive(rank, head, size);
        if (head->purpose == LEAVING) {
            present--;
        } else {
            crm_run_result result = unpack(ranks, rank, head);
            bool brought = head->purpose == BRINGING || result.status;
            send_run(ranks, rank,
                     crm_dispatcher_exchange(ranks->dispatcher, brought ? &result : NULL));
            crm_run_result_free(&result);
        }
        free(head);
    }
}

void crm_ranks_lead(crm_ranks *ranks, crm_scheduler *scheduler, int threads) {
    crm_dispatcher dispatcher = crm_dispatcher_of(scheduler);
    ranks->dispatcher = &dispatcher;
    ranks->mark = scheduler->plan->marks[scheduler->plan->parts - 1];
    ranks->led = true;
    for (int rank = 1; rank < ranks->count; rank++) {
        send_run(ranks, rank, CRM_NOT_YET);
    }
    crm_run_workers(scheduler->plan, &dispatcher, threads, ranks->count > 1 ? serve : NULL, ranks);
    ranks->dispatcher = NULL;
}

static int64_t receive_run(const crm_ranks *ranks) {
    int rank = 0;
    int64_t run = CRM_NO_MORE;
    await_message(ranks, &rank);
    ranks->mpi->receive(rank, &run, sizeof run);
    return run;
}

bool crm_ranks_await(crm_ranks *ranks) {
    return receive_run(ranks) != CRM_NO_MORE;
}

static int64_t exchange_with_leader(void *context, crm_run_result *done) {
    const crm_ranks *ranks = context;
    crm_run_result result = done ? *done : (crm_run_result){0};
    const note head = {done ? BRINGING : ASKING, result.status, result.run, ranks->mark};
    char *bytes = NULL;
    size_t size = 0;
    FILE *message = or_exit(open_memstream(&bytes, &size));
    fwrite(&head, sizeof head, 1, message);
    for (int part = 0; part < CRM_PART_COUNT; part++) {
        fprintf(message, "%s%c", result.lines[part] ? result.lines[part] : "", '\0');
    }
    bool whole = !ferror(message);
    whole = fclose(message) == 0 && whole && size <= INT_MAX;
    ranks->mpi->send(0, or_exit(whole ? bytes : NULL), (int)size);
    free(bytes);
    crm_run_result_free(&result);
    return receive_run(ranks);
}

void crm_ranks_follow(crm_ranks *ranks, const crm_plan *plan, int threads) {
    crm_dispatcher dispatcher = {exchange_with_leader, ranks, PTHREAD_MUTEX_INITIALIZER};
    if (plan) {
        ranks->mark = plan->marks[plan->parts - 1];
        crm_run_workers(plan, &dispatcher, threads, NULL, NULL);
    } else {
        crm_dispatcher_exchange(&dispatcher, NULL); /* its mark of 0 ends the sweep */
    }
    const note head = {.purpose = LEAVING};
    ranks->mpi->send(0, &head, sizeof head);
}
