/* The layouts of versions 1 and 2. Snapshots that users keep depend on them: a new field takes a
 * new version, and a value for the snapshots that lack it. */
#ifndef CRM_WORLD_SNAPSHOT_RECORDS_H
#define CRM_WORLD_SNAPSHOT_RECORDS_H

#include "store/state.h"
#include "world/snapshot/stream.h"

/* In the order in which they come. */
typedef enum crm_section {
    CRM_SECTION_SETTINGS,
    CRM_SECTION_MATERIALS,
    CRM_SECTION_KINDS,
    CRM_SECTION_TOUCH,
    CRM_SECTION_ATTRACTORS,
    CRM_SECTION_CONTROLS,
    CRM_SECTION_PRESSES,
    CRM_SECTION_CIRCLES,
    CRM_SECTION_FIXTURES,
    CRM_SECTION_CONTACTS,
    CRM_SECTION_ATTACHMENT,
    CRM_SECTION_COUNT
} crm_section;

uint64_t crm_section_tag(crm_section section);

enum {
    CRM_HEADER_WORDS = 3, /* the magic, the version and the length */
    CRM_CIRCLE_WORDS = 14,
    CRM_OPTIONAL_WORDS = 7
};

/* The clock, the counts and the next ids. */
typedef struct crm_progress {
    int64_t steps, epoch_steps;
    double epoch_time;
    carom_id next_circle, next_fixture, next_attractor;
    crm_counts counts;
} crm_progress;

typedef struct crm_touch_record {
    int32_t kind_a, kind_b;
    carom_touch rule;
} crm_touch_record;

/* All of a fixture but its points and kinds, which follow it. The definition's pointers are no part
 * of it, and an `only_count` of CAROM_NONE stands for no filter. */
typedef struct crm_fixture_record {
    carom_id id;
    carom_fixture def;
    carom_motion motion;
    crm_leg leg;
    double travel;
    int64_t hits, enters, exits, hits_left;
    int32_t has_zone;
    carom_zone zone;
} crm_fixture_record;

/* `contact.rank` is no part of it, and `contact.other` is always an id. */
typedef struct crm_contact_record {
    carom_id circle;
    crm_cached_contact contact;
} crm_contact_record;

void crm_pass_vec(crm_stream *stream, vec *value);
void crm_pass_settings(crm_stream *stream, carom_settings *settings);
void crm_pass_progress(crm_stream *stream, crm_progress *progress);
void crm_pass_material(crm_stream *stream, carom_material *material);
void crm_pass_kind(crm_stream *stream, carom_kind *kind);
void crm_pass_touch(crm_stream *stream, crm_touch_record *touch);
void crm_pass_attractor(crm_stream *stream, crm_attractor *attractor);
/* A press with no time. */
void crm_pass_control(crm_stream *stream, crm_press *press);
void crm_pass_press(crm_stream *stream, crm_press *press);
void crm_pass_fixture(crm_stream *stream, crm_fixture_record *record);
void crm_pass_contact(crm_stream *stream, crm_contact_record *record);

/* Circles come by the million, so they are packed a whole one at a time. */
void crm_pack_circle(const crm_circles *all, size_t slot, uint64_t words[CRM_CIRCLE_WORDS]);
carom_id crm_unpack_circle(const uint64_t words[CRM_CIRCLE_WORDS], crm_circle *circle);
/* The circles' section opens with the set of those optional words that are not 0 in every circle.
 * Just those follow each circle. */
uint64_t crm_pass_optional_set(crm_stream *stream, uint64_t set);
void crm_pack_optional(const crm_circle *circle, uint64_t words[CRM_OPTIONAL_WORDS]);
void crm_unpack_optional(const uint64_t words[CRM_OPTIONAL_WORDS], crm_circle *circle);

#endif
