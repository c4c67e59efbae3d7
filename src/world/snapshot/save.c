/* Writing a snapshot, and hashing the same words. */
#include "world/circle.h"
#include "world/snapshot/records.h"

#include <carom/snapshot.h>

static void write_settings(crm_stream *stream, const carom_world *world) {
    const crm_state *state = &world->state;
    carom_settings settings = state->settings;
    crm_pass_settings(stream, &settings);
    crm_progress progress = {.steps = state->steps,
                             .epoch_steps = state->epoch_steps,
                             .epoch_time = state->epoch_time,
                             .next_circle = state->circles.next_id,
                             .next_fixture = state->fixtures.next_id,
                             .next_attractor = state->next_attractor,
                             .counts = state->counts};
    crm_pass_progress(stream, &progress);
}

static void write_materials(crm_stream *stream, const carom_world *world) {
    for (size_t i = 0; i < world->state.materials.count; i++) {
        crm_pass_material(stream, &world->state.materials.items[i]);
    }
}

static void write_kinds(crm_stream *stream, const carom_world *world) {
    for (size_t i = 0; i < world->state.kinds.count; i++) {
        crm_pass_kind(stream, &world->state.kinds.items[i]);
    }
}

static void write_touch(crm_stream *stream, const carom_world *world) {
    int32_t kinds = (int32_t)world->state.kinds.count;
    for (int32_t a = 0; a < kinds; a++) {
        for (int32_t b = a; b < kinds; b++) {
            crm_touch_rule rule = world->state.touch.items[a * kinds + b];
            if (rule.action != CAROM_NONE) {
                crm_pass_touch(stream, &(crm_touch_record){a, b, crm_rule_describe(&rule)});
            }
        }
    }
}

static void write_attractors(crm_stream *stream, const carom_world *world) {
    for (size_t i = 0; i < world->state.attractors.count; i++) {
        crm_pass_attractor(stream, &world->state.attractors.items[i]);
    }
}

static void write_controls(crm_stream *stream, const carom_world *world) {
    for (int32_t control = 0; control < CAROM_MAX_CONTROLS; control++) {
        double value = world->state.controls[control];
        if (crm_double_bits(value)) {
            crm_pass_control(stream, &(crm_press){.value = value, .control = control});
        }
    }
}

static void write_presses(crm_stream *stream, const carom_world *world) {
    for (size_t i = 0; i < world->state.presses.count; i++) {
        crm_pass_press(stream, &world->state.presses.items[i]);
    }
}

static void pack_optional(const crm_circles *all, size_t slot, uint64_t words[CRM_OPTIONAL_WORDS]) {
    crm_circle circle = crm_circles_get(all, slot);
    crm_pack_optional(&circle, words);
}

/* Zeros leave it alone, as a column that is not there does. */
static uint64_t mix_optional(uint64_t hash, const crm_circles *all, size_t slot) {
    uint64_t words[CRM_OPTIONAL_WORDS];
    pack_optional(all, slot, words);
    for (uint64_t i = 0; i < CRM_OPTIONAL_WORDS; i++) {
        hash = words[i] ? crm_mix(crm_mix(hash, i), words[i]) : hash;
    }
    return hash;
}

/* Adds up a hash of each, so that it can go through memory in order. */
static void hash_circles(crm_stream *stream, const carom_world *world) {
    const crm_circles *all = &world->state.circles;
    uint64_t sum = 0;
    for (size_t slot = 0; slot < all->count; slot++) {
        if (slot + CRM_LOOK_AHEAD < all->count) {
            __builtin_prefetch(&all->ids.items[all->rank[slot + CRM_LOOK_AHEAD]]);
        }
        uint64_t words[CRM_CIRCLE_WORDS];
        crm_pack_circle(all, slot, words);
        /* Two chains, so that the processor need not wait for each product. */
        uint64_t even = 0;
        uint64_t odd = 0;
        for (int i = 0; i < CRM_CIRCLE_WORDS; i += 2) {
            even = crm_mix(even, words[i]);
            odd = crm_mix(odd, words[i + 1]);
        }
        odd = all->optional ? mix_optional(odd, all, slot) : odd;
        sum += crm_mix(crm_mix(0, even), odd);
    }
    crm_pass_word(stream, sum);
}

static uint64_t optional_words_in_use(const crm_circles *all) {
    uint64_t set = 0;
    for (size_t slot = 0; all->optional && slot < all->count; slot++) {
        uint64_t words[CRM_OPTIONAL_WORDS];
        pack_optional(all, slot, words);
        for (int i = 0; i < CRM_OPTIONAL_WORDS; i++) {
            set |= (uint64_t)(words[i] != 0) << i;
        }
    }
    return set;
}

static void write_optional(crm_stream *stream, const crm_circles *all, size_t slot, uint64_t set) {
    uint64_t words[CRM_OPTIONAL_WORDS];
    pack_optional(all, slot, words);
    for (int i = 0; i < CRM_OPTIONAL_WORDS; i++) {
        if (set >> i & 1) {
            crm_store_word(stream->target, stream->at++, words[i]);
        }
    }
}

static void write_circles(crm_stream *stream, const carom_world *world) {
    const crm_circles *all = &world->state.circles;
    uint64_t set = crm_pass_optional_set(stream, optional_words_in_use(all));
    if (!stream->target) {
        stream->at += all->count * (size_t)(CRM_CIRCLE_WORDS + __builtin_popcountll(set));
        return;
    }
    for (size_t rank = 0; rank < all->slots.count; rank++) {
        if (all->slots.items[rank] != CRM_NO_SLOT) {
            uint64_t words[CRM_CIRCLE_WORDS];
            crm_pack_circle(all, all->slots.items[rank], words);
            for (int i = 0; i < CRM_CIRCLE_WORDS; i++) {
                crm_store_word(stream->target, stream->at++, words[i]);
            }
            if (set) {
                write_optional(stream, all, all->slots.items[rank], set);
            }
        }
    }
}

static void write_fixture(crm_stream *stream, const crm_fixture *fixture) {
    const carom_fixture *def = &fixture->def;
    crm_fixture_record record = {fixture->id,        *def,
                                 fixture->motion,    fixture->leg,
                                 fixture->travel,    fixture->hits,
                                 fixture->enters,    fixture->exits,
                                 fixture->hits_left, def->zone != NULL};
    if (def->zone) {
        record.zone = *def->zone;
    }
    record.def.only_count = def->only ? def->only_count : CAROM_NONE;
    crm_pass_fixture(stream, &record);
    for (int32_t i = 0; i < def->point_count; i++) {
        crm_pass_vec(stream, &(vec){def->points[i].x, def->points[i].y});
    }
    for (int32_t i = 0; def->only && i < def->only_count; i++) {
        crm_pass_int32(stream, def->only[i]);
    }
}

static void write_fixtures(crm_stream *stream, const carom_world *world) {
    for (size_t i = 0; i < world->state.fixtures.all.count; i++) {
        write_fixture(stream, world->state.fixtures.all.items[i]);
    }
}

static void write_contacts(crm_stream *stream, const carom_world *world) {
    const carom_id *ids = world->state.circles.ids.items;
    for (size_t i = 0; i < world->state.contacts.count; i++) {
        const crm_cached_contact *contact = &world->state.contacts.items[i];
        crm_contact_record record = {ids[contact->rank], *contact};
        if (crm_contact_joins_circles(contact)) {
            record.contact.other = ids[contact->other];
        }
        uint32_t slot = world->state.circles.slots.items[contact->rank];
        if (crm_contact_senses(contact) && slot != CRM_NO_SLOT) {
            record.contact.sensed.at = world->state.circles.at[slot];
            record.contact.sensed.r = world->state.circles.r[slot];
        }
        crm_pass_contact(stream, &record);
    }
}

static void write_attachment(crm_stream *stream, const carom_world *world) {
    const crm_bytes *bytes = &world->attachment;
    crm_pass_word(stream, bytes->count);
    for (size_t at = 0; at < bytes->count; at += CRM_WORD) {
        uint8_t padded[CRM_WORD] = {0};
        size_t left = bytes->count - at;
        memcpy(padded, bytes->items + at, left < CRM_WORD ? left : CRM_WORD);
        crm_pass_word(stream, crm_load_word(padded, 0));
    }
}

static void (*const writers[CRM_SECTION_COUNT])(crm_stream *, const carom_world *) = {
    write_settings,   write_materials, write_kinds,     write_touch,
    write_attractors, write_controls,  write_presses,   write_circles,
    write_fixtures,   write_contacts,  write_attachment};

/* Returns the stream at the end of the last section. With no target it only measures. */
static crm_stream write_snapshot(const carom_world *world, uint8_t *target, uint64_t version) {
    crm_stream stream = {.target = target, .at = CRM_HEADER_WORDS, .version = version};
    for (crm_section section = 0; section < CRM_SECTION_COUNT; section++) {
        crm_pass_word(&stream, crm_section_tag(section));
        size_t length_at = stream.at++;
        writers[section](&stream, world);
        if (target) {
            crm_store_word(target, length_at, stream.at - length_at - 1);
        }
    }
    if (target) {
        crm_store_word(target, 0, crm_load_word(CRM_SNAPSHOT_MAGIC, 0));
        crm_store_word(target, 1, version);
        crm_store_word(target, 2, stream.at + 1);
        crm_store_word(target, stream.at, crm_checksum(target, stream.at));
    }
    return stream;
}

carom_status carom_world_save(carom_world *world, void *bytes, size_t capacity, size_t *size) {
    if (!world || !size) {
        return crm_refuse(world, "size is NULL");
    }
    crm_stream measured = write_snapshot(world, NULL, CRM_SNAPSHOT_VERSION);
    measured = measured.needs_second ? measured : write_snapshot(world, NULL, 1);
    *size = (measured.at + 1) * CRM_WORD;
    if (!bytes) {
        return CAROM_OK;
    }
    if (capacity < *size) {
        return crm_refuse(world, "capacity is less than the size of the snapshot");
    }
    crm_world_catch_up(world);
    write_snapshot(world, bytes, measured.version);
    return CAROM_OK;
}

carom_status carom_world_hash(carom_world *world, uint64_t *hash) {
    if (!world || !hash) {
        return crm_refuse(world, "hash is NULL");
    }
    crm_world_catch_up(world);
    crm_stream stream = {.version = CRM_SNAPSHOT_VERSION};
    for (crm_section section = 0; section < CRM_SECTION_ATTACHMENT; section++) {
        (section == CRM_SECTION_CIRCLES ? hash_circles : writers[section])(&stream, world);
        crm_pass_word(&stream, stream.at);
    }
    *hash = stream.hash;
    return CAROM_OK;
}
