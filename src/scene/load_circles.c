/* Circles: those listed, those of a table, and those scattered. */
#include "scene/loader.h"

#include <stdlib.h>

#define CIRCLE_KEYS "r v color kind " CRM_TRAIT_KEYS

/* The presets of the node's kind, and the keys that mean the same in a circle and a scatter. */
static carom_status read_model(crm_loader *loader, const carom_node *node, carom_circle *circle) {
    int32_t kind = 0;
    CRM_TRY(crm_get_named(loader, carom_node_get(node, "kind"), CAROM_NAMED_KIND, &kind));
    *circle = loader->kinds->presets[kind];
    CRM_TRY(carom_node_require(node, circle->r > 0 ? "" : "r", loader->message));
    return crm_get_traits(loader, node, circle);
}

static carom_status read_circle(crm_loader *loader, const carom_node *node) {
    carom_circle circle;
    CRM_TRY(crm_check_keys(loader, node, "at " CIRCLE_KEYS, "at"));
    CRM_TRY(read_model(loader, node, &circle));
    CRM_TRY(crm_get_vec(loader, node, "at", &circle.at));
    CRM_TRY(crm_get_number(loader, node, "r", CRM_POSITIVE, &circle.r));
    CRM_TRY(crm_get_vec(loader, node, "v", &circle.v));
    CRM_TRY(carom_node_color(carom_node_get(node, "color"), &circle.color, loader->message));
    return crm_blame(loader, node, carom_world_add_circle(loader->scene->world, &circle, NULL));
}

/* One radius, or [low, high]. */
static carom_status read_radii(crm_loader *loader, const carom_node *node, crm_scatter *scatter) {
    bool range = carom_node_type(node) == CAROM_NODE_ARRAY;
    if (range && carom_node_count(node) != 2) {
        return carom_node_refuse(node, "must be a radius, or [low, high]", loader->message);
    }
    scatter->r_low = scatter->r_high = scatter->model.r;
    CRM_TRY(carom_node_number(range ? carom_node_at(node, 0) : node, CRM_POSITIVE,
                              CAROM_MAX_MAGNITUDE, &scatter->r_low, loader->message));
    return carom_node_number(range ? carom_node_at(node, 1) : node, scatter->r_low,
                             CAROM_MAX_MAGNITUDE, &scatter->r_high, loader->message);
}

/* One color, or a list to take in turn. */
static carom_status read_colors(crm_loader *loader, const carom_node *node, crm_scatter *scatter) {
    bool list = carom_node_type(node) == CAROM_NODE_ARRAY;
    int64_t count = list ? carom_node_count(node) : 1;
    if (count < 1 || count > CRM_MAX_SCATTER_COLORS) {
        return crm_refuse_node(node, loader->message, "must list from 1 to %d colors",
                               CRM_MAX_SCATTER_COLORS);
    }
    scatter->color_count = (int32_t)count;
    for (int64_t i = 0; i < count; i++) {
        scatter->colors[i] = scatter->model.color;
        CRM_TRY(carom_node_color(list ? carom_node_at(node, i) : node, &scatter->colors[i],
                                 loader->message));
    }
    return CAROM_OK;
}

static carom_status read_region(crm_loader *loader, const carom_node *entry, crm_box *region) {
    const carom_node *node = carom_node_get(entry, "region");
    if (!node && !carom_node_get(loader->root, "bounds")) {
        return carom_node_refuse(entry, "needs \"region\", since the scene has no bounds",
                                 loader->message);
    }
    *region = (crm_box){loader->settings.min, loader->settings.max};
    CRM_TRY(carom_node_allow(node, "min max", loader->message));
    return crm_get_box(loader, node, region);
}

static int32_t action_between(const crm_loader *loader, int64_t a, int64_t b) {
    int32_t action =
        loader->kinds->touch[a][b] ? loader->kinds->touch[a][b] - 1 : loader->settings.on_touch;
    return action == CAROM_TOUCH_SENSE ? CAROM_TOUCH_PASS : action;
}

/* A kind that bounces off any other starts clear of all that it does not pass through. */
static void choose_clearance(const crm_loader *loader, crm_scatter *scatter) {
    int32_t kind = scatter->model.kind;
    for (int64_t other = 0; other < carom_scene_defined(loader->scene, CAROM_NAMED_KIND); other++) {
        scatter->avoids_circles |= action_between(loader, kind, other) == CAROM_TOUCH_BOUNCE;
    }
    scatter->avoids_own =
        scatter->avoids_circles && action_between(loader, kind, kind) != CAROM_TOUCH_PASS;
}

static carom_status read_timing(crm_loader *loader, const carom_node *node, int64_t position,
                                crm_scatter *scatter) {
    int64_t seed = CAROM_NONE;
    CRM_TRY(carom_node_integer(carom_node_get(node, "count"), 0, CAROM_MAX_CIRCLES, &scatter->count,
                               loader->message));
    CRM_TRY(crm_get_number(loader, node, "start", 0, &scatter->start));
    CRM_TRY(crm_get_number(loader, node, "every", 0, &scatter->every));
    CRM_TRY(
        carom_node_integer(carom_node_get(node, "seed"), 0, CRM_MAX_WHOLE, &seed, loader->message));
    crm_scatter_seed(scatter, loader->scene->script.info.seed,
                     (uint64_t)(seed == CAROM_NONE ? 2 * position : 2 * seed + 1));
    return CAROM_OK;
}

/* The keys that concern all of an entry's circles together. */
static carom_status read_start(crm_loader *loader, const carom_node *node, crm_scatter *scatter) {
    const carom_node *temperature = carom_node_get(node, "temperature");
    CRM_TRY(crm_get_choice(loader, node, "layout", "random hex packed", &scatter->layout));
    CRM_TRY(crm_get_number(loader, node, "temperature", 0, &scatter->temperature));
    if (temperature && scatter->v_spread > 0) {
        return carom_node_refuse(temperature, "takes the place of \"v\", so give only one of them",
                                 loader->message);
    }
    if (crm_scatter_is_timed(scatter) && (temperature || scatter->layout != CRM_LAYOUT_RANDOM)) {
        return carom_node_refuse(temperature ? temperature : carom_node_get(node, "layout"),
                                 "is for circles that are there from the beginning, so it takes no "
                                 "\"every\" or \"start\"",
                                 loader->message);
    }
    return CAROM_OK;
}

static carom_status read_scatter(crm_loader *loader, const carom_node *node, int64_t position,
                                 crm_scatter *scatter) {
    CRM_TRY(crm_check_keys(loader, node,
                           CIRCLE_KEYS "count seed region every start drift layout temperature",
                           "count"));
    CRM_TRY(read_timing(loader, node, position, scatter));
    CRM_TRY(read_model(loader, node, &scatter->model));
    CRM_TRY(read_radii(loader, carom_node_get(node, "r"), scatter));
    CRM_TRY(crm_get_number(loader, node, "v", 0, &scatter->v_spread));
    CRM_TRY(crm_get_vec(loader, node, "drift", &scatter->model.v));
    CRM_TRY(read_colors(loader, carom_node_get(node, "color"), scatter));
    CRM_TRY(read_region(loader, node, &scatter->region));
    CRM_TRY(read_start(loader, node, scatter));
    choose_clearance(loader, scatter);
    carom_status status = crm_scatter_check(scatter, &loader->settings, loader->message);
    if (status) {
        crm_message_path(loader->message, node);
    }
    return status;
}

/* All entries are read before any is placed, so that a mistake in the last is found at once. */
static carom_status read_scatters(crm_loader *loader, const carom_node *list, crm_scatter *scatters,
                                  int64_t *at_once) {
    for (int64_t i = 0; i < carom_node_count(list); i++) {
        CRM_TRY(read_scatter(loader, carom_node_at(list, i), i, &scatters[i]));
        *at_once += crm_scatter_is_timed(&scatters[i]) ? 0 : scatters[i].count;
    }
    if (*at_once > CAROM_MAX_CIRCLES) {
        return crm_refuse_node(list, loader->message, "the counts add up to more than %d",
                               CAROM_MAX_CIRCLES);
    }
    return CAROM_OK;
}

/* `left` counts this entry and those after it. */
static carom_status start_scatter(crm_loader *loader, const carom_node *node, crm_scatter *scatter,
                                  int64_t left) {
    carom_world *world = loader->scene->world;
    if (!scatter->released) {
        scatter->first_id = carom_world_circle_count(world);
    }
    carom_status status = scatter->layout == CRM_LAYOUT_RANDOM
                              ? crm_scatter_release(scatter, world, loader->message)
                              : crm_scatter_lay_out(scatter, left, world, loader->message);
    status = status ? status : crm_scatter_thermalise(scatter, world, loader->message);
    if (status) {
        crm_message_path(loader->message, node);
        return status;
    }
    bool pending = scatter->released < scatter->count;
    if (pending && !crm_buffer_add(&loader->scene->script.scatters, scatter, sizeof *scatter)) {
        return crm_out_of_memory(loader->message);
    }
    return CAROM_OK;
}

static carom_status add_all(crm_loader *loader, const carom_node *list, crm_scatter *scatters) {
    const carom_node *circles = carom_node_get(loader->root, "circles");
    const carom_node *table = carom_node_get(loader->root, "circles_from");
    int64_t scattered = 0;
    CRM_TRY(read_scatters(loader, list, scatters, &scattered));
    CRM_TRY(crm_blame(
        loader, list,
        carom_world_reserve(loader->scene->world, carom_node_count(circles) + scattered)));
    CRM_TRY(crm_for_each(loader, circles, read_circle));
    if (table) {
        CRM_TRY(crm_add_table_circles(loader, table, scattered));
    }
    for (int64_t i = 0; i < carom_node_count(list); i++) {
        CRM_TRY(start_scatter(loader, carom_node_at(list, i), &scatters[i],
                              carom_node_count(list) - i));
    }
    return CAROM_OK;
}

carom_status crm_load_circles(crm_loader *loader) {
    const carom_node *list = carom_node_get(loader->root, "scatter");
    CRM_TRY(carom_node_expect(list, CAROM_NODE_ARRAY, loader->message));
    if (carom_node_count(list) > CRM_MAX_SCATTERS) {
        return crm_refuse_node(list, loader->message, "has more than %d entries", CRM_MAX_SCATTERS);
    }
    crm_scatter *scatters = calloc((size_t)carom_node_count(list) + 1, sizeof *scatters);
    carom_status status =
        scatters ? add_all(loader, list, scatters) : crm_out_of_memory(loader->message);
    free(scatters);
    return status;
}
