/* The keys that hold for a whole scene. */
#include "scene/loader.h"

static carom_status read_sides(crm_loader *loader, const carom_node *node) {
    static const char *const names[] = {"xmin", "xmax", "ymin", "ymax"};
    int32_t *sides = loader->settings.sides;
    bool each = carom_node_type(node) == CAROM_NODE_OBJECT;
    if (each) {
        CRM_TRY(carom_node_allow(node, "xmin xmax ymin ymax", loader->message));
    }
    for (int side = 0; side < 4; side++) {
        int32_t word = 0;
        CRM_TRY(carom_node_choice(each ? carom_node_get(node, names[side]) : node, "wall open wrap",
                                  &word, loader->message));
        sides[side] = CAROM_BOUND_WALL + word;
    }
    for (int side = 0; side < 4; side++) {
        if (sides[side] == CAROM_BOUND_WRAP && sides[side ^ 1] != CAROM_BOUND_WRAP) {
            return crm_refuse_node(node, loader->message, "%s is \"wrap\", so %s must be too",
                                   names[side], names[side ^ 1]);
        }
    }
    return CAROM_OK;
}

static carom_status read_bounds(crm_loader *loader, const carom_node *node) {
    crm_box box = {0};
    CRM_TRY(carom_node_allow(node, "min max sides material", loader->message));
    CRM_TRY(crm_get_box(loader, node, &box));
    loader->settings.min = box.min;
    loader->settings.max = box.max;
    CRM_TRY(read_sides(loader, carom_node_get(node, "sides")));
    const char *problem = carom_settings_check(&loader->settings);
    return problem ? carom_node_refuse(node, problem, loader->message) : CAROM_OK;
}

static carom_status read_medium(crm_loader *loader, const carom_node *root) {
    carom_settings *settings = &loader->settings;
    CRM_TRY(crm_get_vec(loader, root, "gravity", &settings->gravity));
    CRM_TRY(crm_get_number(loader, root, "drag", 0, &settings->drag));
    CRM_TRY(crm_get_vec(loader, root, "wind", &settings->wind));
    CRM_TRY(carom_node_number(carom_node_get(root, "drag_exponent"), -3, 3,
                              &settings->drag_exponent, loader->message));
    CRM_TRY(crm_get_number(loader, root, "temperature", 0, &settings->temperature));
    CRM_TRY(crm_get_floor(loader, root, &settings->floor));
    const carom_node *floor = carom_node_get(root, "floor");
    CRM_TRY(carom_node_require(floor, "g", loader->message));
    loader->has_drag = settings->drag > 0;
    loader->has_floor = floor != NULL;
    const carom_node *fixtures = carom_node_get(root, "fixtures");
    for (int64_t i = 0; i < carom_node_count(fixtures); i++) {
        const carom_node *zone = carom_node_get(carom_node_at(fixtures, i), "zone");
        loader->has_floor |= carom_node_get(zone, "floor") != NULL;
    }
    return CAROM_OK;
}

carom_status crm_check_medium(crm_loader *loader) {
    const char *idle = !vec_is_zero(loader->settings.wind)   ? "wind"
                       : loader->settings.drag_exponent != 0 ? "drag_exponent"
                                                             : NULL;
    if (idle && !loader->has_drag) {
        return carom_node_refuse(carom_node_get(loader->root, idle),
                                 "needs \"drag\", through which it acts", loader->message);
    }
    return CAROM_OK;
}

static carom_status read_physics(crm_loader *loader, const carom_node *root) {
    carom_settings *settings = &loader->settings;
    carom_settings_init(settings, sizeof *settings);
    CRM_TRY(crm_get_number(loader, root, "dt", CRM_POSITIVE, &settings->dt));
    CRM_TRY(crm_get_choice(loader, root, "stepping", "continuous discrete", &settings->stepping));
    CRM_TRY(read_medium(loader, root));
    CRM_TRY(crm_get_flag(loader, root, "contact_events", &settings->contact_events));
    CRM_TRY(crm_get_choice(loader, root, "solid", "sphere disc", &settings->solid));
    CRM_TRY(crm_get_choice(loader, root, "on_touch", CRM_TOUCH_WORDS, &settings->on_touch));
    CRM_TRY(crm_get_number(loader, root, "surface_tension", 0, &settings->surface_tension));
    CRM_TRY(crm_get_flag(loader, root, "sleeping", &settings->sleeping));
    const carom_node *merge = carom_node_get(root, "merge");
    CRM_TRY(carom_node_allow(merge, "order cascade", loader->message));
    CRM_TRY(crm_get_choice(loader, merge, "order", "largest gain best", &settings->merge_order));
    CRM_TRY(crm_get_flag(loader, merge, "cascade", &settings->cascade));
    const char *problem = carom_settings_check(settings);
    return problem ? crm_blame_cause(loader, root, problem) : CAROM_OK;
}

static carom_status read_view(crm_loader *loader, const carom_node *node, carom_scene_info *info) {
    CRM_TRY(carom_node_allow(node, "min max y_down", loader->message));
    info->y_down = loader->settings.gravity.y > 0;
    CRM_TRY(crm_get_flag(loader, node, "y_down", &info->y_down));
    info->has_view = carom_node_get(node, "min") || carom_node_get(node, "max");
    if (!info->has_view) {
        return CAROM_OK;
    }
    crm_box box = {0};
    CRM_TRY(crm_get_box(loader, node, &box));
    if (box.min.x == box.max.x || box.min.y == box.max.y) {
        return carom_node_refuse(node, "has no width or no height", loader->message);
    }
    info->view_min = box.min;
    info->view_max = box.max;
    return CAROM_OK;
}

static carom_status get_whole(crm_loader *loader, const char *key, int64_t *whole) {
    return carom_node_integer(carom_node_get(loader->root, key), 0, CRM_MAX_WHOLE, whole,
                              loader->message);
}

carom_status crm_load_settings(crm_loader *loader) {
    const carom_node *root = loader->root;
    carom_scene_info *info = &loader->scene->script.info;
    CRM_TRY(carom_node_expect(carom_node_get(root, "title"), CAROM_NODE_STRING, loader->message));
    CRM_TRY(get_whole(loader, "steps", &info->steps));
    CRM_TRY(get_whole(loader, "report_every", &info->report_every));
    CRM_TRY(get_whole(loader, "seed", &info->seed));
    CRM_TRY(read_physics(loader, root));
    const carom_node *bounds = carom_node_get(root, "bounds");
    if (bounds) {
        CRM_TRY(read_bounds(loader, bounds));
    }
    return read_view(loader, carom_node_get(root, "view"), info);
}

static carom_status read_attractor(crm_loader *loader, const carom_node *node) {
    carom_attractor attractor;
    carom_attractor_init(&attractor, sizeof attractor);
    CRM_TRY(crm_check_keys(loader, node, "at strength softening range", "at strength"));
    CRM_TRY(crm_get_vec(loader, node, "at", &attractor.at));
    CRM_TRY(crm_get_number(loader, node, "strength", CRM_ANY, &attractor.strength));
    CRM_TRY(crm_get_number(loader, node, "softening", 0, &attractor.softening));
    CRM_TRY(crm_get_number(loader, node, "range", 0, &attractor.range));
    carom_id id = 0;
    return crm_blame(loader, node,
                     carom_world_add_attractor(loader->scene->world, &attractor, &id));
}

carom_status crm_load_attractors(crm_loader *loader) {
    return crm_for_each(loader, carom_node_get(loader->root, "attractors"), read_attractor);
}
