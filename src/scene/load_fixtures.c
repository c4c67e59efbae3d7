/* Fixtures: their shapes, surfaces and effects. */
#include "scene/loader.h"

#include <stdlib.h>
#include <string.h>

#define COMMON_KEYS                                                                                \
    "name shape material color enabled only sensor one_way motion zone breaks_after then "         \
    "surface_speed "

static const crm_key_set SHAPE_KEYS[] = {
    [CAROM_SHAPE_DISC] = {COMMON_KEYS "at r", "at r"},
    [CAROM_SHAPE_SEGMENT] = {COMMON_KEYS "from to r r_to", "from to"},
    [CAROM_SHAPE_CHAIN] = {COMMON_KEYS "points r closed", "points"},
    [CAROM_SHAPE_ARC] = {COMMON_KEYS "at r degrees", "at r degrees"},
    [CAROM_SHAPE_ELLIPSE] = {COMMON_KEYS "at r degrees turn_degrees", "at r"},
    [CAROM_SHAPE_CURVE] = {COMMON_KEYS "points r closed", "points"},
};

static carom_status read_size(crm_loader *loader, const carom_node *node, carom_fixture *fixture) {
    if (fixture->shape != CAROM_SHAPE_ELLIPSE) {
        return crm_get_number(loader, node, "r", 0, &fixture->r);
    }
    const carom_node *radii = carom_node_get(node, "r");
    if (carom_node_vec(radii, &fixture->radii, NULL) ||
        !(lesser(fixture->radii.x, fixture->radii.y) >= CRM_POSITIVE)) {
        return carom_node_refuse(radii, "must be two radii above 0, as [a, b]", loader->message);
    }
    double turn = 0;
    CRM_TRY(crm_get_number(loader, node, "turn_degrees", CRM_ANY, &turn));
    fixture->rotation = crm_radians(turn);
    return CAROM_OK;
}

static carom_status read_shape(crm_loader *loader, const carom_node *node, carom_fixture *fixture) {
    if (!carom_node_get(node, "shape")) {
        return crm_check_keys(loader, node,
                              COMMON_KEYS "at r from to r_to points closed degrees turn_degrees",
                              "shape");
    }
    CRM_TRY(crm_get_choice(loader, node, "shape", "disc segment chain arc ellipse curve",
                           &fixture->shape));
    const crm_key_set *keys = &SHAPE_KEYS[fixture->shape];
    vec degrees = {0, 0};
    CRM_TRY(crm_check_keys(loader, node, keys->allowed, keys->required));
    CRM_TRY(crm_get_vec(loader, node, "at", &fixture->at));
    CRM_TRY(crm_get_vec(loader, node, "from", &fixture->from));
    CRM_TRY(crm_get_vec(loader, node, "to", &fixture->to));
    CRM_TRY(read_size(loader, node, fixture));
    CRM_TRY(crm_get_number(loader, node, "r_to", 0, &fixture->r_to));
    CRM_TRY(crm_get_flag(loader, node, "closed", &fixture->closed));
    CRM_TRY(crm_get_vec(loader, node, "degrees", &degrees));
    if (fixture->shape == CAROM_SHAPE_ELLIPSE && carom_node_get(node, "degrees") &&
        degrees.x == degrees.y) {
        return carom_node_refuse(carom_node_get(node, "degrees"), "must be two different angles",
                                 loader->message);
    }
    fixture->angle_from = crm_radians(degrees.x);
    fixture->angle_to = crm_radians(degrees.y);
    return CAROM_OK;
}

static carom_status read_points(crm_loader *loader, const carom_node *list, bool curved,
                                crm_buffer *points) {
    CRM_TRY(carom_node_expect(list, CAROM_NODE_ARRAY, loader->message));
    for (int64_t i = 0; i < carom_node_count(list); i++) {
        vec point = {0, 0};
        CRM_TRY(carom_node_vec(carom_node_at(list, i), &point, loader->message));
        crm_buffer_add(points, &point, sizeof point);
    }
    if (curved && carom_node_count(list) % 3 != 1) {
        return crm_refuse_node(list, loader->message,
                               "a curve takes 3n + 1 points (4, 7, 10 and so on), not %lld",
                               (long long)carom_node_count(list));
    }
    return points->failed ? crm_out_of_memory(loader->message) : CAROM_OK;
}

/* One kind, or a list of them. */
static carom_status read_only(crm_loader *loader, const carom_node *node, int32_t *kinds,
                              int32_t *count) {
    bool list = carom_node_type(node) == CAROM_NODE_ARRAY;
    if (carom_node_count(node) > CAROM_MAX_KINDS) {
        return crm_refuse_node(node, loader->message, "lists more than %d kinds", CAROM_MAX_KINDS);
    }
    *count = list ? (int32_t)carom_node_count(node) : 1;
    for (int32_t i = 0; i < *count; i++) {
        kinds[i] = 0;
        CRM_TRY(crm_get_named(loader, list ? carom_node_at(node, i) : node, CAROM_NAMED_KIND,
                              &kinds[i]));
    }
    return CAROM_OK;
}

static carom_status read_sensor(crm_loader *loader, const carom_node *node, int32_t *sensor) {
    if (carom_node_type(node) == CAROM_NODE_STRING && strcmp(node->string, "center") == 0) {
        *sensor = CAROM_SENSOR_CENTER;
    } else if (carom_node_boolean(node, sensor, NULL)) {
        return carom_node_refuse(node, "must be true, false or \"center\"", loader->message);
    }
    return CAROM_OK;
}

static carom_status read_surface(crm_loader *loader, const carom_node *node,
                                 carom_fixture *fixture) {

    CRM_TRY(crm_get_named(loader, carom_node_get(node, "material"), CAROM_NAMED_MATERIAL,
                          &fixture->material));
    CRM_TRY(carom_node_color(carom_node_get(node, "color"), &fixture->color, loader->message));
    CRM_TRY(crm_get_flag(loader, node, "enabled", &fixture->enabled));
    CRM_TRY(read_sensor(loader, carom_node_get(node, "sensor"), &fixture->sensor));
    return crm_get_vec(loader, node, "one_way", &fixture->one_way);
}

static carom_status read_then(crm_loader *loader, const carom_node *node, carom_fixture *fixture) {
    if (carom_node_type(node) == CAROM_NODE_STRING && strcmp(node->string, "remove") == 0) {
        fixture->then = CAROM_THEN_REMOVE;
        return CAROM_OK;
    }
    const carom_node *become = carom_node_get(node, "become");
    bool portal = carom_node_get(node, "shift") || carom_node_get(node, "turn_degrees");
    if (carom_node_type(node) == CAROM_NODE_OBJECT) {
        CRM_TRY(carom_node_allow(node, "become shift turn_degrees", loader->message));
    }
    if (portal == (become != NULL)) {
        return carom_node_refuse(node,
                                 "must be one of \"remove\", {\"become\": KIND} and {\"shift\": "
                                 "[x, y], \"turn_degrees\": A}",
                                 loader->message);
    }
    double turn = 0;
    fixture->then = portal ? CAROM_THEN_PORTAL : CAROM_THEN_BECOME;
    CRM_TRY(crm_get_named(loader, become, CAROM_NAMED_KIND, &fixture->become));
    CRM_TRY(crm_get_vec(loader, node, "shift", &fixture->shift));
    CRM_TRY(crm_get_number(loader, node, "turn_degrees", CRM_ANY, &turn));
    fixture->turn = crm_radians(turn);
    return CAROM_OK;
}

static carom_status read_zone(crm_loader *loader, const carom_node *node, carom_zone *zone) {
    CAROM_DECLARE(carom_settings, world);
    carom_world_get_settings(loader->scene->world, &world);
    carom_zone_init(zone, sizeof *zone);
    CRM_TRY(carom_node_allow(node, "gravity drag wind floor", loader->message));
    CRM_TRY(crm_get_vec(loader, node, "gravity", &zone->gravity));
    CRM_TRY(crm_get_number(loader, node, "drag", 0, &zone->drag));
    CRM_TRY(crm_get_vec(loader, node, "wind", &zone->wind));
    CRM_TRY(crm_get_floor(loader, node, &zone->floor));
    loader->has_drag |= zone->drag > 0;
    if (vec_span(zone->wind) > 0 && (isnan(zone->drag) ? world.drag : zone->drag) == 0) {
        return carom_node_refuse(carom_node_get(node, "wind"),
                                 "needs \"drag\", through which it acts, in the zone or the scene",
                                 loader->message);
    }
    if (carom_node_get(node, "floor") && isnan(zone->floor.g) && world.floor.g == 0) {
        return carom_node_refuse(carom_node_get(node, "floor"),
                                 "needs \"g\", since the scene has no floor", loader->message);
    }
    return CAROM_OK;
}

/* What it does to circles, beyond standing in their way. */
static carom_status read_effects(crm_loader *loader, const carom_node *node, carom_fixture *fixture,
                                 carom_zone *zone) {
    CRM_TRY(crm_get_number(loader, node, "surface_speed", CRM_ANY, &fixture->surface_speed));
    CRM_TRY(carom_node_integer(carom_node_get(node, "breaks_after"), 1, INT32_MAX - 1,
                               &fixture->breaks_after, loader->message));
    if (carom_node_get(node, "then")) {
        CRM_TRY(read_then(loader, carom_node_get(node, "then"), fixture));
    }
    if (carom_node_get(node, "zone")) {
        CRM_TRY(read_zone(loader, carom_node_get(node, "zone"), zone));
        fixture->zone = zone;
    }
    return CAROM_OK;
}

/* The name goes in first, since a fixture that had to be taken out again would have used up an id.
 */
static carom_status add_named(crm_loader *loader, const carom_node *node,
                              const carom_fixture *fixture, const char *name) {
    carom_scene *scene = loader->scene;
    int64_t expected = carom_scene_defined(scene, CAROM_NAMED_FIXTURE);
    CRM_TRY(crm_add_name(loader, CAROM_NAMED_FIXTURE, name, NULL));
    if (!loader->root) {
        CRM_TRY(crm_sort_names(loader, CAROM_NAMED_FIXTURE));
    }
    CRM_TRY(crm_blame(loader, node,
                      carom_world_add_fixture(scene->world, fixture, &loader->last_fixture)));
    if (loader->last_fixture == expected) {
        return CAROM_OK;
    }
    /* Fixtures that were added straight to the world have no name. */
    crm_names_truncate(&scene->script.names[CAROM_NAMED_FIXTURE], expected);
    while (carom_scene_defined(scene, CAROM_NAMED_FIXTURE) < loader->last_fixture) {
        CRM_TRY(crm_add_name(loader, CAROM_NAMED_FIXTURE, NULL, NULL));
    }
    CRM_TRY(crm_add_name(loader, CAROM_NAMED_FIXTURE, name, NULL));
    return crm_sort_names(loader, CAROM_NAMED_FIXTURE);
}

static carom_status read_fixture(crm_loader *loader, const carom_node *node) {
    carom_fixture fixture;
    carom_motion motion;
    carom_zone zone;
    int32_t only[CAROM_MAX_KINDS];
    carom_fixture_init(&fixture, sizeof fixture);
    CRM_TRY(read_shape(loader, node, &fixture));
    CRM_TRY(read_surface(loader, node, &fixture));
    CRM_TRY(read_effects(loader, node, &fixture, &zone));
    const char *name = NULL;
    CRM_TRY(carom_node_string(carom_node_get(node, "name"), &name, loader->message));
    CRM_TRY(crm_check_name(loader, name, carom_node_get(node, "name")));
    if (carom_node_get(node, "only")) {
        CRM_TRY(read_only(loader, carom_node_get(node, "only"), only, &fixture.only_count));
        fixture.only = only;
    }
    if (carom_node_get(node, "motion")) {
        CRM_TRY(crm_read_motion(loader, carom_node_get(node, "motion"), &motion));
        fixture.motion = &motion;
    }
    crm_buffer points = {0};
    carom_status status = read_points(loader, carom_node_get(node, "points"),
                                      fixture.shape == CAROM_SHAPE_CURVE, &points);
    if (!status) {
        fixture.points = points.data;
        fixture.point_count = (int32_t)(points.size / sizeof(vec));
        status = add_named(loader, node, &fixture, name);
    }
    free(points.data);
    return status;
}

carom_status crm_load_fixtures(crm_loader *loader) {
    CRM_TRY(crm_for_each(loader, carom_node_get(loader->root, "fixtures"), read_fixture));
    return crm_sort_names(loader, CAROM_NAMED_FIXTURE);
}

static carom_status add_from_text(crm_loader *loader, const char *text, size_t size) {
    if (!text || size > CAROM_MAX_SCENE_BYTES) {
        return crm_report(loader->message, CAROM_ERROR_ARGUMENT, "the text is missing or too long");
    }
    carom_node *root = NULL;
    carom_status status = crm_parse_json(text, size, &root, loader->message);
    status = status ? status : crm_node_prune(root, loader->message);
    status = status ? status : read_fixture(loader, root);
    crm_node_free(root);
    return status;
}

carom_status carom_scene_add_fixture(carom_scene *scene, const char *text, size_t size,
                                     carom_id *id) {
    if (!scene) {
        return CAROM_ERROR_ARGUMENT;
    }
    int64_t fixtures = carom_scene_defined(scene, CAROM_NAMED_FIXTURE);
    int64_t controls = carom_scene_defined(scene, CAROM_NAMED_CONTROL);
    crm_loader loader = {.scene = scene, .message = &scene->error, .last_fixture = CAROM_NONE};
    carom_status status = add_from_text(&loader, text, size);
    if (status) {
        crm_names_truncate(&scene->script.names[CAROM_NAMED_FIXTURE], fixtures);
        crm_names_truncate(&scene->script.names[CAROM_NAMED_CONTROL], controls);
        if (loader.last_fixture != CAROM_NONE) {
            carom_world_remove_fixture(scene->world, loader.last_fixture);
        }
    } else if (id) {
        *id = loader.last_fixture;
    }
    return status;
}
