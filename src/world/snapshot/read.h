/* Reading the sections of a snapshot into a blank world, checking every value on the way. */
#ifndef CRM_WORLD_SNAPSHOT_READ_H
#define CRM_WORLD_SNAPSHOT_READ_H

#include "world/check.h"
#include "world/snapshot/records.h"
#include "world/world.h"

/* Steps can carry a value past what a call accepts, and a snapshot of that must still open. */
#define CRM_MAX_EVOLVED 1e150
/* Ids and counts stay below this, so that they fit a double and have room to grow. */
#define CRM_MAX_NUMBER ((int64_t)1 << 52)

static inline bool crm_evolved(double value) {
    return fabs(value) <= CRM_MAX_EVOLVED;
}

static inline bool crm_evolved_vec(vec value) {
    return crm_evolved(value.x) && crm_evolved(value.y);
}

static inline bool crm_is_number(int64_t value) {
    return value >= 0 && value < CRM_MAX_NUMBER;
}

/* Whether the section has another record. */
static inline bool crm_has_more(const crm_stream *stream) {
    return stream->at < stream->end && !stream->broken;
}

/* Each reads one section, and gives CAROM_ERROR_FORMAT or CAROM_ERROR_MEMORY if it cannot. None
 * asks for memory out of proportion to the section's length. */
carom_status crm_read_settings(crm_stream *stream, carom_world *world);
carom_status crm_read_materials(crm_stream *stream, carom_world *world);
carom_status crm_read_kinds(crm_stream *stream, carom_world *world);
carom_status crm_read_touch(crm_stream *stream, carom_world *world);
carom_status crm_read_attractors(crm_stream *stream, carom_world *world);
carom_status crm_read_controls(crm_stream *stream, carom_world *world);
carom_status crm_read_presses(crm_stream *stream, carom_world *world);
carom_status crm_read_circles(crm_stream *stream, carom_world *world);
carom_status crm_read_fixtures(crm_stream *stream, carom_world *world);
carom_status crm_read_contacts(crm_stream *stream, carom_world *world);

#endif
