/* Near a jam the compressibility factor of hard discs is Z = 2 / (1 - area fraction / its limit),
 * so their radii can grow by a share of 1 / Z more. That holds while they move much faster than
 * they grow. */
#include "cli/jamming.h"

#include "cli/summary.h"

#include <math.h>
#include <stdlib.h>

enum {
    BATCH = 1024,
    FIRST_SECOND_LOOK = 64, /* the step at which a world where none grew is asked again */
    MOST_CRUSHED_STEPS = 3, /* a blow can press circles together for fewer */
    HITS_TO_JUDGE = 200     /* and as many as there are circles, for a Z that is not noise */
};

/* How many times faster than their rims circles must move for Z to count, and are kept moving in a
 * packing. Slower ones jam loosely. */
static const double LEAST_JUDGED_SPEED = 10, LEAST_PACKING_SPEED = 50;

/* The packing. Shares are of the radii. */
static const double STRIDE = 0.2; /* of the room that is left, in a step */
static const double FIRST_SHARE = 1e-3, MOST_SHARE = 0.02, LAST_ROOM = 5e-5;
static const double PACKING_OVERLAP = 1e-4; /* a step that leaves more is taken back */

/* The watch. A liquid with more room than this may still freeze, and so find more. */
static const double MOST_JUDGED_ROOM = 0.025, MARGIN_OF_DOUBT = 4;
static const double CRUSHING_OVERLAP = 0.1;

static carom_settings settings_of(carom_world *world) {
    CAROM_DECLARE(carom_settings, settings);
    carom_world_get_settings(world, &settings);
    return settings;
}

typedef struct growth {
    double rate;   /* the share by which radii grow in unit time, as a mean by area */
    double energy; /* that all would have, moving as fast as they grow */
    double mass;
} growth;

static carom_status measure_growth(carom_world *world, growth *found) {
    carom_id ids[BATCH];
    double radii[BATCH], masses[BATCH], growths[BATCH], gain = 0, area = 0, energy = 0, mass = 0;
    const carom_columns columns = {
        .size = sizeof columns, .id = ids, .r = radii, .mass = masses, .growth = growths};
    carom_status status = CAROM_OK;
    for (int64_t count = BATCH, from = 0; !status && count == BATCH;) {
        status = carom_world_read_circles(world, from, &columns, BATCH, &count);
        for (int64_t i = 0; !status && i < count; i++) {
            gain += radii[i] * fmax(growths[i], 0);
            area += radii[i] * radii[i];
            energy += masses[i] * growths[i] * growths[i] / 2;
            mass += masses[i];
            from = ids[i] + 1;
        }
    }
    *found = (growth){gain > 0 ? gain / area : 0, energy, mass};
    return status;
}

static carom_status measure(crm_crowding *now, carom_world *world) {
    const carom_contact *contacts = NULL;
    int64_t count = 0;
    *now = (crm_crowding){.stats.size = sizeof now->stats};
    carom_status status = carom_world_get_stats(world, &now->stats);
    if (!status && now->stats.contacts) {
        status = carom_world_query_contacts(world, &contacts, &count);
    }
    CAROM_DECLARE(carom_circle, circle);
    for (int64_t i = 0; !status && i < count; i++) {
        if (contacts[i].gap < 0 && !carom_world_get_circle(world, contacts[i].circle, &circle)) {
            now->overlap = fmax(now->overlap, -contacts[i].gap / circle.r);
        }
    }
    return status;
}

static bool is_crushed(const crm_crowding *before, const crm_crowding *after, double overlap) {
    return after->stats.limited_steps > before->stats.limited_steps ||
           after->overlap > fmax(overlap, before->overlap);
}

/* 1 / Z, between the two moments. */
static double room_to_grow(const carom_stats *before, const carom_stats *after) {
    double action = (before->translational + after->translational) * (after->time - before->time);
    return action > 0 ? action / (action + fmax(after->virial - before->virial, 0)) : 1;
}

/* The most energy that gravity can give to a unit of mass. */
static double deepest_fall(carom_world *world) {
    carom_settings box = settings_of(world);
    if (isnan(crm_box_area(world))) {
        return box.gravity.x == 0 && box.gravity.y == 0 ? 0 : INFINITY;
    }
    return fabs(box.gravity.x) * (box.max.x - box.min.x) +
           fabs(box.gravity.y) * (box.max.y - box.min.y);
}

/* Elastic circles heat up without end on their way to the jam, so that it takes very long to get
 * there. Their pressure shows it coming. Not so under a strong pull, which presses too. */
static carom_status foresee_jam(crm_jamming *jamming, carom_world *world, int64_t steps_left,
                                bool *comes) {
    const carom_stats before = jamming->last_judged, *now = &jamming->last.stats;
    if (now->hits - before.hits < HITS_TO_JUDGE + now->circles) {
        return CAROM_OK;
    }
    jamming->last_judged = *now;
    carom_settings settings = settings_of(world);
    double room = room_to_grow(&before, now);
    if (room > MOST_JUDGED_ROOM || now->contacts || now->circles < before.circles ||

        carom_world_next_attractor(world, 0) != CAROM_NONE) {
        return CAROM_OK;
    }
    growth present;
    carom_status status = measure_growth(world, &present);
    *comes = now->translational > LEAST_JUDGED_SPEED * LEAST_JUDGED_SPEED * present.energy +
                                      deepest_fall(world) * present.mass &&
             present.rate * settings.dt * (double)steps_left > MARGIN_OF_DOUBT * room;
    return status;
}

/* Circles may come later, so a world in which none grows is asked again, ever more seldom. */
static carom_status look_for_growth(crm_jamming *jamming, carom_world *world) {
    int64_t steps = jamming->steps;
    if (jamming->grows || (steps & (steps - 1)) || steps % FIRST_SECOND_LOOK ||
        settings_of(world).stepping != CAROM_STEPPING_CONTINUOUS) {
        return CAROM_OK;
    }
    growth present;
    carom_status status = measure_growth(world, &present);
    jamming->grows = present.rate > 0;
    status = !status && jamming->grows ? measure(&jamming->last, world) : status;
    jamming->last_judged = jamming->last.stats;
    return status;
}

static carom_status step_and_watch(crm_jamming *jamming, carom_scene *scene, int64_t steps_left) {
    carom_world *world = carom_scene_world(scene);
    carom_status status = look_for_growth(jamming, world);
    status = status ? status : carom_scene_step(scene);
    if (status || !jamming->grows) {
        return status;
    }
    const crm_crowding before = jamming->last;
    bool comes = false;
    status = measure(&jamming->last, world);
    status = status ? status : foresee_jam(jamming, world, steps_left - 1, &comes);
    bool crushed = is_crushed(&before, &jamming->last, CRUSHING_OVERLAP);
    jamming->crushed_steps = crushed ? jamming->crushed_steps + 1 : 0;
    bool ends_limited =
        steps_left == 1 && jamming->last.stats.limited_steps > before.stats.limited_steps;
    if (jamming->crushed_steps >= MOST_CRUSHED_STEPS || ends_limited) {
        jamming->fault =
            "the growing circles have jammed, and would overlap; --until jammed stops at the jam";
    } else if (comes) {
        jamming->fault = "the growing circles are about to jam, well before the last step; --until "
                         "jammed stops at the jam";
    }
    return !status && jamming->fault ? CAROM_ERROR_LIMIT : status;
}

static carom_status rescale_velocities(carom_world *world, double factor) {
    carom_id ids[BATCH];
    double v[2 * BATCH];
    const carom_columns columns = {.size = sizeof columns, .id = ids, .v = v};
    carom_status status = CAROM_OK;
    for (int64_t count = BATCH, from = 0; !status && count == BATCH;) {
        status = carom_world_read_circles(world, from, &columns, BATCH, &count);
        for (int64_t i = 0; !status && i < count; i++) {
            v[2 * i] *= factor;
            v[2 * i + 1] *= factor;
            from = ids[i] + 1;
        }
        status = status ? status : carom_world_write_circles(world, &columns, count);
    }
    return status;
}

static carom_status keep_temperature(crm_jamming *jamming, carom_world *world, growth present) {
    carom_stats *stats = &jamming->last.stats;
    double had = stats->translational;
    if (!(had > 0)) {
        return CAROM_OK;
    }
    stats->translational = fmax(jamming->temperature * (double)stats->circles,
                                LEAST_PACKING_SPEED * LEAST_PACKING_SPEED * present.energy);
    return rescale_velocities(world, sqrt(stats->translational / had));
}

static carom_status save(crm_jamming *jamming, carom_scene *scene, size_t *size) {
    carom_status status = carom_scene_save(scene, NULL, 0, size);
    if (!status && *size > jamming->snapshot_capacity) {
        free(jamming->snapshot);
        jamming->snapshot = malloc(2 * *size);
        jamming->snapshot_capacity = jamming->snapshot ? 2 * *size : 0;
        status = jamming->snapshot ? CAROM_OK : CAROM_ERROR_MEMORY;
    }
    return status ? status : carom_scene_save(scene, jamming->snapshot, *size, size);
}

/* The scene has its own step and materials again afterwards, so that a snapshot keeps them. */
static carom_status step_elastically(carom_scene *scene, double dt) {
    carom_world *world = carom_scene_world(scene);
    int32_t count = carom_world_material_count(world);
    carom_material *materials = calloc((size_t)count, sizeof *materials);
    if (!materials) {
        return CAROM_ERROR_MEMORY;
    }
    CAROM_DECLARE(carom_material, elastic);
    carom_settings own = settings_of(world), shorter = own;
    shorter.dt = fmax(dt, CAROM_MIN_MAGNITUDE);
    carom_status status = carom_world_set_settings(world, &shorter);
    for (int32_t i = 0; i < count; i++) {
        materials[i] = elastic;
        carom_world_get_material(world, i, &materials[i]);
        status = status ? status : carom_world_set_material(world, i, &elastic);
    }
    status = status ? status : carom_scene_step(scene);
    for (int32_t i = 0; !status && i < count; i++) {
        status = carom_world_set_material(world, i, &materials[i]);
    }
    free(materials);
    return status ? status : carom_world_set_settings(world, &own);
}

static carom_status begin_packing(crm_jamming *jamming, carom_world *world, growth present) {
    carom_status status = measure(&jamming->last, world);
    const carom_stats *stats = &jamming->last.stats;
    double bath = settings_of(world).temperature;
    jamming->temperature = bath > 0 ? bath : stats->translational / fmax((double)stats->circles, 1);
    jamming->share = FIRST_SHARE;
    return status ? status : keep_temperature(jamming, world, present);
}

static carom_status step_towards_jam(crm_jamming *jamming, carom_scene *scene) {
    carom_world *world = carom_scene_world(scene);
    growth present;
    size_t size = 0;
    carom_status status = measure_growth(world, &present);
    status = status || jamming->steps ? status : begin_packing(jamming, world, present);
    if (!status && present.rate == 0) {
        status = carom_scene_step(scene);
        return status ? status : measure(&jamming->last, world);
    }
    status = status ? status : save(jamming, scene, &size);
    const crm_crowding before = jamming->last;
    double share = fmin(jamming->share, present.rate * settings_of(world).dt);
    for (; !status && !jamming->is_jammed; share /= 4) {
        status = step_elastically(scene, share / present.rate);
        status = status ? status : measure(&jamming->last, world);
        if (!status && !is_crushed(&before, &jamming->last, PACKING_OVERLAP)) {
            bool was_warm = before.stats.translational > 0;
            double room = was_warm ? room_to_grow(&before.stats, &jamming->last.stats) : 1;
            jamming->is_jammed = room < LAST_ROOM;
            jamming->share = fmin(fmin(STRIDE * room, 2 * share), MOST_SHARE);
            return keep_temperature(jamming, world, present);
        }
        jamming->last = before;
        jamming->is_jammed = share < STRIDE * LAST_ROOM;
        status = status ? status : carom_scene_restore(scene, jamming->snapshot, size);
    }
    return status;
}

const char *crm_jamming_check(carom_scene *scene) {
    carom_world *world = carom_scene_world(scene);
    CAROM_DECLARE(carom_scene_info, info);
    carom_scene_get_info(scene, &info);
    growth present;
    if (settings_of(world).stepping != CAROM_STEPPING_CONTINUOUS) {
        return "--until jammed needs continuous stepping, in which circles never overlap";
    }
    if (!measure_growth(world, &present) && present.rate == 0 && !info.pending_circles) {
        return "--until jammed needs circles with a growth above 0";
    }
    return NULL;
}

carom_status crm_jamming_step(crm_jamming *jamming, carom_scene *scene, int64_t steps_left) {
    carom_status status = jamming->is_sought ? step_towards_jam(jamming, scene)
                                             : step_and_watch(jamming, scene, steps_left);
    jamming->steps++;
    if (status == CAROM_ERROR_MEMORY) {
        jamming->fault = "out of memory";
    }
    return status;
}

void crm_jamming_release(crm_jamming *jamming) {
    free(jamming->snapshot);
}
