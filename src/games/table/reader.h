/* What the readers of a rulebook share. The first failure is kept and reading goes on harmlessly,
 * so that a reader need check nothing but its allocations. An absent key leaves a default. */
#ifndef CRM_GAMES_TABLE_READER_H
#define CRM_GAMES_TABLE_READER_H

#include "games/table/rulebook.h"

typedef struct crm_book_reader {
    crm_rulebook *book;
    carom_scene *scene;
    carom_status status;
    carom_message *message; /* of the first failure */
    carom_message latest;   /* for the calls of node.h to write into */
} crm_book_reader;

/* Takes the status of a call that was given `latest`. Returns whether all is well so far. */
bool crm_book_check(crm_book_reader *reader, carom_status status);
__attribute__((format(printf, 3, 4))) void
crm_book_refuse(crm_book_reader *reader, const carom_node *node, const char *format, ...);
void *crm_book_allocate(crm_book_reader *reader, int64_t count, size_t size);

/* The object has no keys but `allowed` and all of `required`. */
bool crm_book_object(crm_book_reader *reader, const carom_node *node, const char *allowed,
                     const char *required);
/* The length of an array or an object of this type; 0 after a failure. */
int32_t crm_book_length(crm_book_reader *reader, const carom_node *node, int32_t type,
                        int32_t most);

double crm_book_number(crm_book_reader *reader, const carom_node *node, double low, double high,
                       double otherwise);
carom_vec crm_book_vec(crm_book_reader *reader, const carom_node *node);
int32_t crm_book_color(crm_book_reader *reader, const carom_node *node, int32_t otherwise);
int32_t crm_book_choice(crm_book_reader *reader, const carom_node *node, const char *words);
int32_t crm_book_flag(crm_book_reader *reader, const carom_node *node);
/* NULL if it is absent. */
const char *crm_book_text(crm_book_reader *reader, const carom_node *node);

/* The variable of one of these sorts that has this name, or else CAROM_NONE and a failure. */
int32_t crm_book_variable(crm_book_reader *reader, const carom_node *node, const char *name,
                          size_t length, int32_t sorts);
/* CAROM_NONE if there is none. */
int32_t crm_book_find_variable(const crm_rulebook *book, const char *name, size_t length);

typedef enum crm_naming {
    CRM_NAMES_TIMERS,
    CRM_NAMES_LAMPS,
    CRM_NAMES_OUTLETS,
    CRM_NAMES_FIXTURES,
    CRM_NAMES_SOLIDS,
    CRM_NAMES_SENSORS
} crm_naming;

int32_t crm_book_name(crm_book_reader *reader, const carom_node *node, crm_naming naming);
/* One name, or a list of them. */
crm_numbers crm_book_names(crm_book_reader *reader, const carom_node *node, crm_naming naming);

/* Each gives NULL if the node is absent. */
const crm_formula *crm_book_formula(crm_book_reader *reader, const carom_node *node);
const crm_phrase *crm_book_phrase(crm_book_reader *reader, const carom_node *node);
/* The length of the name at the start of a text, as a formula would read it; 0 if there is none. */
size_t crm_formula_name_length(const char *text);

void crm_book_rule(crm_book_reader *reader, const carom_node *node, crm_rule *rule);
void crm_book_art(crm_book_reader *reader, const carom_node *node);

#endif
