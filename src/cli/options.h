/* A command's options, as one table that serves both the parser and the help. */
#ifndef CRM_CLI_OPTIONS_H
#define CRM_CLI_OPTIONS_H

#include <carom/core.h>
#include <stdbool.h>

enum {
    CRM_MAX_OPTIONS = 40,
    CRM_MAX_WORDS = 256
};

#define CRM_MAX_STEPS 1000000000000000

/* Arguments in the order typed. */
typedef struct crm_words {
    const char *items[CRM_MAX_WORDS];
    int32_t count;
} crm_words;

/* Exactly one of the targets is set. It keeps its value unless the option is given. */
typedef struct crm_option {
    const char *name;  /* with no dashes */
    const char *value; /* its name in the help; of a choice, the words, as in "empty|settled" */
    const char *help;
    bool *flag;
    const char **text;
    crm_words *list;  /* an option that may be given many times */
    int64_t *integer; /* from low to high */
    double *number;   /* from low to high */
    int32_t *choice;  /* gets the word's position + low */
    double low, high;
} crm_option;

typedef struct crm_usage {
    const char *operands; /* as in "SCENE" */
    int32_t least, most;  /* how many of them */
    const char *about;
    const crm_option *options; /* ends with an entry of zeros */
} crm_usage;

/* Gives CRM_EXIT_HELPED after --help. A negative number is an operand. */
int crm_parse_options(int argc, char **argv, const crm_usage *usage, crm_words *operands);

/* The whole text as a whole number, which may be written as 1e6. */
bool crm_parse_integer(const char *text, int64_t *integer);

/* Entries that several commands share. */
crm_option crm_threads_option(int64_t *threads);
crm_option crm_index_option(int32_t *index);
crm_option crm_json_option(bool *json);
crm_option crm_steps_option(int64_t *steps);
crm_option crm_set_option(crm_words *overrides);
crm_option crm_seed_option(int64_t *seed);
crm_option crm_inputs_option(const char **path);

#endif
