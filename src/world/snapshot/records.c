#include "world/snapshot/records.h"

uint64_t crm_section_tag(crm_section section) {
    static const char *const tags[CRM_SECTION_COUNT] = {
        "settings", "material", "kinds   ", "touch   ", "attract ", "controls",
        "presses ", "circles ", "fixtures", "ties    ", "attached"};
    return crm_load_word(tags[section], 0);
}

static void pass_double(crm_stream *stream, double *value) {
    *value = crm_pass_double(stream, *value);
}

static void pass_int32(crm_stream *stream, int32_t *value) {
    *value = crm_pass_int32(stream, *value);
}

static void pass_int64(crm_stream *stream, int64_t *value) {
    *value = crm_pass_int64(stream, *value);
}

static void pass_uint32(crm_stream *stream, uint32_t *value) {
    *value = (uint32_t)crm_pass_int32(stream, (int32_t)*value);
}

static void pass_flag(crm_stream *stream, int32_t *value) {
    pass_int32(stream, value);
    stream->broken |= *value != 0 && *value != 1;
}

void crm_pass_vec(crm_stream *stream, vec *value) {
    pass_double(stream, &value->x);
    pass_double(stream, &value->y);
}

/* These pass a field that version 2 added. In version 1 it has the value `absent`. */

static uint64_t pass_added_word(crm_stream *stream, uint64_t word, uint64_t absent) {
    stream->needs_second |= word != absent;
    return stream->version < 2 ? absent : crm_pass_word(stream, word);
}

static void pass_added_double(crm_stream *stream, double *value, double absent) {
    stream->needs_second |= crm_double_bits(*value) != crm_double_bits(absent);
    *value = stream->version < 2 ? absent : crm_pass_double(stream, *value);
}

static void pass_added_vec(crm_stream *stream, vec *value, double absent) {
    pass_added_double(stream, &value->x, absent);
    pass_added_double(stream, &value->y, absent);
}

static void pass_added_int32(crm_stream *stream, int32_t *value) {
    stream->needs_second |= *value != 0;
    *value = stream->version < 2 ? 0 : crm_pass_int32(stream, *value);
}

static void pass_added_floor(crm_stream *stream, carom_floor *floor, double absent) {
    pass_added_double(stream, &floor->g, absent);
    pass_added_double(stream, &floor->sliding, absent);
    pass_added_double(stream, &floor->rolling, absent);
    pass_added_double(stream, &floor->spinning, absent);
}

/* One of a list of constants, which ended at `last` in version 1. */
static void pass_choice(crm_stream *stream, int32_t *value, int32_t last) {
    pass_int32(stream, value);
    stream->needs_second |= *value > last;
    stream->broken |= *value > last && stream->version < 2;
}

void crm_pass_settings(crm_stream *stream, carom_settings *settings) {
    pass_int32(stream, &settings->stepping);
    pass_double(stream, &settings->dt);
    crm_pass_vec(stream, &settings->gravity);
    pass_double(stream, &settings->drag);
    pass_int32(stream, &settings->solid);
    pass_choice(stream, &settings->on_touch, CAROM_TOUCH_PASS);
    pass_int32(stream, &settings->merge_order);
    pass_flag(stream, &settings->cascade);
    pass_double(stream, &settings->surface_tension);
    crm_pass_vec(stream, &settings->min);
    crm_pass_vec(stream, &settings->max);
    for (int side = 0; side < 4; side++) {
        pass_int32(stream, &settings->sides[side]);
    }
    pass_int32(stream, &settings->bounds_material);
    pass_flag(stream, &settings->sleeping);
    pass_added_floor(stream, &settings->floor, 0);
    pass_added_vec(stream, &settings->wind, 0);
    pass_added_double(stream, &settings->drag_exponent, 0);
    pass_added_double(stream, &settings->temperature, 0);
    settings->seed = pass_added_word(stream, settings->seed, 0);
    pass_added_int32(stream, &settings->contact_events);
    stream->broken |= settings->contact_events != 0 && settings->contact_events != 1;
}

void crm_pass_progress(crm_stream *stream, crm_progress *progress) {
    pass_int64(stream, &progress->steps);
    pass_int64(stream, &progress->epoch_steps);
    pass_double(stream, &progress->epoch_time);
    pass_int64(stream, &progress->next_circle);
    pass_int64(stream, &progress->next_fixture);
    pass_int64(stream, &progress->next_attractor);
    pass_int64(stream, &progress->counts.hits);
    pass_int64(stream, &progress->counts.merges);
    pass_int64(stream, &progress->counts.lost);
    pass_int64(stream, &progress->counts.limited_steps);
    for (int side = 0; side < 4; side++) {
        pass_int64(stream, &progress->counts.side_events[side]);
    }
    pass_added_double(stream, &progress->counts.virial, 0);
}

void crm_pass_material(crm_stream *stream, carom_material *material) {
    pass_double(stream, &material->restitution);
    pass_double(stream, &material->falloff);
    pass_double(stream, &material->friction);
    pass_double(stream, &material->rolling);
    pass_double(stream, &material->damping);
    pass_double(stream, &material->kick);
    pass_double(stream, &material->kick_above);
}

void crm_pass_kind(crm_stream *stream, carom_kind *kind) {
    pass_int32(stream, &kind->color);
    pass_double(stream, &kind->r);
    pass_double(stream, &kind->mass);
    pass_int32(stream, &kind->material);
    pass_flag(stream, &kind->has_gravity_scale);
    pass_double(stream, &kind->gravity_scale);
    pass_added_vec(stream, &kind->thrust, NAN);
    pass_added_double(stream, &kind->growth, NAN);
}

void crm_pass_touch(crm_stream *stream, crm_touch_record *touch) {
    pass_int32(stream, &touch->kind_a);
    pass_int32(stream, &touch->kind_b);
    pass_choice(stream, &touch->rule.action, CAROM_TOUCH_PASS);
    pass_int32(stream, &touch->rule.into);
    pass_added_int32(stream, &touch->rule.otherwise);
    pass_added_double(stream, &touch->rule.min_ratio, 1);
    pass_added_double(stream, &touch->rule.depth, 0);
}

void crm_pass_attractor(crm_stream *stream, crm_attractor *attractor) {
    pass_int64(stream, &attractor->id);
    crm_pass_vec(stream, &attractor->def.at);
    pass_double(stream, &attractor->def.strength);
    pass_double(stream, &attractor->def.softening);
    pass_double(stream, &attractor->def.range);
}

void crm_pass_control(crm_stream *stream, crm_press *press) {
    pass_int32(stream, &press->control);
    pass_double(stream, &press->value);
}

void crm_pass_press(crm_stream *stream, crm_press *press) {
    crm_pass_control(stream, press);
    pass_double(stream, &press->time);
}

static void pass_definition(crm_stream *stream, carom_fixture *def) {
    pass_choice(stream, &def->shape, CAROM_SHAPE_ARC);
    crm_pass_vec(stream, &def->at);
    crm_pass_vec(stream, &def->from);
    crm_pass_vec(stream, &def->to);
    pass_double(stream, &def->r);
    pass_double(stream, &def->r_to);
    pass_double(stream, &def->angle_from);
    pass_double(stream, &def->angle_to);
    pass_int32(stream, &def->point_count);
    pass_flag(stream, &def->closed);
    pass_int32(stream, &def->material);
    pass_int32(stream, &def->color);
    pass_flag(stream, &def->enabled);
    pass_int32(stream, &def->sensor);
    crm_pass_vec(stream, &def->one_way);
    pass_int32(stream, &def->only_count);
    def->user = crm_pass_word(stream, def->user);
    pass_added_vec(stream, &def->radii, 0);
    pass_added_double(stream, &def->rotation, 0);
    pass_added_double(stream, &def->surface_speed, 0);
    def->breaks_after = (int64_t)pass_added_word(stream, (uint64_t)def->breaks_after, 0);
    pass_added_int32(stream, &def->then);
    pass_added_int32(stream, &def->become);
    pass_added_vec(stream, &def->shift, 0);
    pass_added_double(stream, &def->turn, 0);
}

static void pass_zone(crm_stream *stream, carom_zone *zone) {
    crm_pass_vec(stream, &zone->gravity);
    pass_double(stream, &zone->drag);
    crm_pass_vec(stream, &zone->wind);
    pass_added_floor(stream, &zone->floor, NAN);
}

static void pass_motion(crm_stream *stream, carom_motion *motion) {
    crm_pass_vec(stream, &motion->velocity);
    crm_pass_vec(stream, &motion->pivot);
    pass_double(stream, &motion->spin);
    pass_double(stream, &motion->start);
    pass_double(stream, &motion->until);
    pass_int32(stream, &motion->control);
    pass_int32(stream, &motion->reverse_control);
    pass_double(stream, &motion->travel_min);
    pass_double(stream, &motion->travel_max);
    pass_double(stream, &motion->return_speed);
    pass_double(stream, &motion->swing);
    pass_double(stream, &motion->inertia);
    pass_double(stream, &motion->torque);
    pass_double(stream, &motion->return_torque);
    pass_added_vec(stream, &motion->amplitude, 0);
    pass_added_double(stream, &motion->period, 0);
    pass_added_double(stream, &motion->spring, 0);
    pass_added_double(stream, &motion->damping, 0);
}

void crm_pass_fixture(crm_stream *stream, crm_fixture_record *record) {
    pass_int64(stream, &record->id);
    pass_definition(stream, &record->def);
    crm_pass_vec(stream, &record->leg.offset);
    pass_double(stream, &record->leg.angle);
    pass_int64(stream, &record->hits);
    pass_int64(stream, &record->enters);
    pass_int64(stream, &record->exits);
    record->hits_left = (int64_t)pass_added_word(stream, (uint64_t)record->hits_left, 0);
    pass_added_int32(stream, &record->has_zone);
    if (record->has_zone) {
        pass_zone(stream, &record->zone);
    }
    pass_choice(stream, &record->motion.type, CAROM_MOTION_FLIPPER);
    if (record->motion.type != CAROM_MOTION_NONE) {
        pass_motion(stream, &record->motion);
        crm_pass_vec(stream, &record->leg.velocity);
        pass_double(stream, &record->leg.spin);
        pass_double(stream, &record->leg.spin_rate);
        pass_double(stream, &record->travel);
    }
}

void crm_pass_contact(crm_stream *stream, crm_contact_record *record) {
    crm_cached_contact *contact = &record->contact;
    pass_int64(stream, &record->circle);
    int32_t type = (int32_t)contact->type;
    pass_choice(stream, &type, CRM_CONTACT_CARRIED);
    contact->type = (uint32_t)type;
    pass_int64(stream, &contact->other);
    pass_uint32(stream, &contact->piece);
    if (contact->type == CRM_CONTACT_CIRCLE || contact->type == CRM_CONTACT_PIECE) {
        pass_double(stream, &contact->force);
        pass_double(stream, &contact->friction);
        pass_double(stream, &contact->torque);
        pass_double(stream, &contact->gap);
        pass_double(stream, &contact->offset);
    } else if (crm_contact_senses(contact)) {
        crm_pass_vec(stream, &contact->sensed.at);
        pass_double(stream, &contact->sensed.r);
    } else if (contact->type == CRM_CONTACT_CARRIED) {
        pass_double(stream, &(double){0});
    }
}

static uint64_t pack_floats(float low, float high) {
    uint32_t low_bits = 0;
    uint32_t high_bits = 0;
    memcpy(&low_bits, &low, sizeof low);
    memcpy(&high_bits, &high, sizeof high);
    return low_bits | (uint64_t)high_bits << 32;
}

static void unpack_floats(uint64_t word, float *low, float *high) {
    const uint32_t bits[] = {(uint32_t)word, (uint32_t)(word >> 32)};
    memcpy(low, &bits[0], sizeof *low);
    memcpy(high, &bits[1], sizeof *high);
}

void crm_pack_circle(const crm_circles *all, size_t slot, uint64_t words[CRM_CIRCLE_WORDS]) {
    const crm_extras *extras = &all->extras[slot];
    words[0] = (uint64_t)crm_circles_id(all, slot);
    words[1] = crm_double_bits(all->at[slot].x);
    words[2] = crm_double_bits(all->at[slot].y);
    words[3] = crm_double_bits(all->v[slot].x);
    words[4] = crm_double_bits(all->v[slot].y);
    words[5] = crm_double_bits(all->r[slot]);
    words[6] = crm_double_bits(all->mass[slot]);
    words[7] = crm_double_bits(all->spin[slot]);
    words[8] = crm_double_bits(all->gravity_scale[slot]);
    words[9] = crm_double_bits(extras->apart_until);
    words[10] = extras->user;
    words[11] = pack_floats(extras->color[0], extras->color[1]);
    words[12] = pack_floats(extras->color[2], all->sleep_timer[slot]);
    words[13] = extras->material | (uint64_t)extras->kind << 32;
}

/* A number too large for the field stays too large for the world. */
static uint16_t narrow(uint32_t number) {
    return number < UINT16_MAX ? (uint16_t)number : UINT16_MAX;
}

carom_id crm_unpack_circle(const uint64_t words[CRM_CIRCLE_WORDS], crm_circle *circle) {
    crm_extras *extras = &circle->extras;
    circle->at.x = crm_bits_double(words[1]);
    circle->at.y = crm_bits_double(words[2]);
    circle->v.x = crm_bits_double(words[3]);
    circle->v.y = crm_bits_double(words[4]);
    circle->r = crm_bits_double(words[5]);
    circle->mass = crm_bits_double(words[6]);
    circle->spin = crm_bits_double(words[7]);
    circle->gravity_scale = crm_bits_double(words[8]);
    extras->apart_until = crm_bits_double(words[9]);
    extras->user = words[10];
    unpack_floats(words[11], &extras->color[0], &extras->color[1]);
    unpack_floats(words[12], &extras->color[2], &circle->sleep_timer);
    extras->material = narrow((uint32_t)words[13]);
    extras->kind = narrow((uint32_t)(words[13] >> 32));
    return (carom_id)words[0];
}

static uint64_t pack_turns(crm_turns turns) {
    return (uint32_t)turns.x | (uint64_t)(uint32_t)turns.y << 32;
}

void crm_pack_optional(const crm_circle *circle, uint64_t words[CRM_OPTIONAL_WORDS]) {
    _Static_assert(CRM_OPTIONAL_COUNT == 5, "every optional column must be packed and unpacked");
    words[0] = crm_double_bits(circle->angle);
    words[1] = crm_double_bits(circle->roll.x);
    words[2] = crm_double_bits(circle->roll.y);
    words[3] = crm_double_bits(circle->thrust.x);
    words[4] = crm_double_bits(circle->thrust.y);
    words[5] = crm_double_bits(circle->growth);
    words[6] = pack_turns(circle->image);
}

void crm_unpack_optional(const uint64_t words[CRM_OPTIONAL_WORDS], crm_circle *circle) {
    circle->angle = crm_bits_double(words[0]);
    circle->roll = (vec){crm_bits_double(words[1]), crm_bits_double(words[2])};
    circle->thrust = (vec){crm_bits_double(words[3]), crm_bits_double(words[4])};
    circle->growth = crm_bits_double(words[5]);
    circle->image = (crm_turns){(int32_t)(uint32_t)words[6], (int32_t)(uint32_t)(words[6] >> 32)};
}

uint64_t crm_pass_optional_set(crm_stream *stream, uint64_t set) {
    return pass_added_word(stream, set, 0);
}
