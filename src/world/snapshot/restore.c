/* A snapshot is read into a blank world, whose state is taken over only if all is well. */
#include "world/snapshot/read.h"

#include <carom/snapshot.h>

#define DAMAGED(part) "the snapshot's " part " damaged"

static carom_status read_attachment(crm_stream *stream, carom_world *world) {
    uint64_t size = crm_pass_word(stream, 0);
    size_t room = (stream->end - stream->at) * CRM_WORD;
    if (size > room || room - size >= CRM_WORD) {
        return CAROM_ERROR_FORMAT;
    }
    const uint8_t *bytes = stream->source + stream->at * CRM_WORD;
    stream->at = stream->end;
    return carom_world_set_attachment(world, bytes, (size_t)size);
}

static const struct {
    carom_status (*read)(crm_stream *stream, carom_world *world);
    const char *fault;
} readers[CRM_SECTION_COUNT] = {
    {crm_read_settings, DAMAGED("settings are")},
    {crm_read_materials, DAMAGED("materials are")},
    {crm_read_kinds, DAMAGED("kinds are")},
    {crm_read_touch, DAMAGED("touch rules are")},
    {crm_read_attractors, DAMAGED("attractors are")},
    {crm_read_controls, DAMAGED("controls are")},
    {crm_read_presses, DAMAGED("presses are")},
    {crm_read_circles, DAMAGED("circles are")},
    {crm_read_fixtures, DAMAGED("fixtures are")},
    {crm_read_contacts, DAMAGED("contacts are")},
    {read_attachment, DAMAGED("attachment is")},
};

int32_t carom_is_snapshot(const void *bytes, size_t size) {
    /* Even a few bytes tell: no text begins with the first. */
    return bytes && size > 0 &&
           memcmp(bytes, CRM_SNAPSHOT_MAGIC, size < CRM_WORD ? size : CRM_WORD) == 0;
}

static const char *check_frame(const void *bytes, size_t size) {
    size_t words = size / CRM_WORD;
    if (!carom_is_snapshot(bytes, size)) {
        return "this is not a snapshot";
    }
    if (words <= CRM_HEADER_WORDS || crm_load_word(bytes, 2) > words) {
        return "the snapshot is cut short";
    }
    if (crm_load_word(bytes, 2) < words || size % CRM_WORD) {
        return "the snapshot is longer than it says";
    }
    if (crm_load_word(bytes, words - 1) != crm_checksum(bytes, words - 1)) {
        return "the snapshot is damaged: its checksum is wrong";
    }
    if (crm_load_word(bytes, 1) < 1 || crm_load_word(bytes, 1) > CRM_SNAPSHOT_VERSION) {
        return "the snapshot has a version that this release cannot read";
    }
    return NULL;
}

static carom_status read_section(crm_stream *whole, crm_section section, carom_world *blank) {
    uint64_t tag = crm_pass_word(whole, 0);
    uint64_t length = crm_pass_word(whole, 0);
    if (whole->broken || tag != crm_section_tag(section) || length > whole->end - whole->at) {
        return CAROM_ERROR_FORMAT;
    }
    crm_stream part = {.source = whole->source,
                       .at = whole->at,
                       .end = whole->at + (size_t)length,
                       .version = whole->version};
    whole->at = part.end;
    carom_status status = readers[section].read(&part, blank);
    return status == CAROM_OK && (part.broken || part.at != part.end) ? CAROM_ERROR_FORMAT : status;
}

static carom_status read_sections(carom_world *world, crm_stream *stream, carom_world *blank) {
    for (crm_section section = 0; section < CRM_SECTION_COUNT; section++) {
        carom_status status = read_section(stream, section, blank);
        if (status != CAROM_OK) {
            return status == CAROM_ERROR_MEMORY ? crm_no_memory(world)
                                                : crm_fail(world, status, readers[section].fault);
        }
    }
    return stream->at == stream->end
               ? CAROM_OK
               : crm_fail(world, CAROM_ERROR_FORMAT, "the snapshot has an unknown section");
}

static void take_over(carom_world *world, carom_world *read) {
    crm_world_take_state(world, read);
    crm_bytes attachment = world->attachment;
    world->attachment = read->attachment;
    read->attachment = attachment;
}

carom_status carom_world_restore(carom_world *world, const void *bytes, size_t size) {
    if (!world || (!bytes && size)) {
        return crm_refuse(world, "bytes is NULL");
    }
    const char *fault = check_frame(bytes, size);
    if (fault) {
        return crm_fail(world, CAROM_ERROR_FORMAT, fault);
    }
    carom_world *blank = crm_world_blank(&world->runtime);
    if (!blank) {
        return crm_no_memory(world);
    }
    crm_stream stream = {.source = bytes,
                         .at = CRM_HEADER_WORDS,
                         .end = size / CRM_WORD - 1,
                         .version = crm_load_word(bytes, 1)};
    carom_status status = read_sections(world, &stream, blank);
    if (status == CAROM_OK) {
        take_over(world, blank);
    }
    carom_world_destroy(blank);
    return status;
}
