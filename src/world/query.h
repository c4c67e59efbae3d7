/* What overlaps and casts share: the filter, and how a find is told. */
#ifndef CRM_WORLD_QUERY_H
#define CRM_WORLD_QUERY_H

#include "world/images.h"
#include "world/world.h"

typedef struct crm_query {
    carom_world *world;
    carom_filter filter;
    vec at; /* wrapped */
    double r;
    vec period;
} crm_query;

/* Checks the arguments, and files the fixtures. */
carom_status crm_query_begin(crm_query *query, carom_world *world, vec at, double r,
                             const carom_filter *filter);
bool crm_query_wants_circle(const crm_query *query, uint32_t slot);
bool crm_query_wants_fixture(const crm_query *query, const crm_fixture *fixture);

/* The find of a circle or a fixture, from how it lies as seen from the point `at`. */
carom_found crm_found_circle(const crm_state *state, uint32_t slot, vec at);
carom_found crm_found_fixture(const crm_state *state, const crm_fixture *fixture, vec at,
                              crm_nearest near);
/* Circles by id, then fixtures by id, then sides. */
int crm_compare_found(const void *left, const void *right);

#endif
