/* A fixture's motion, and the controls that it names. */
#include "scene/loader.h"

static const crm_key_set MOTION_KEYS[] = {
    [CAROM_MOTION_STEADY] = {"velocity pivot spin start until", ""},
    [CAROM_MOTION_PADDLE] = {"control reverse_control velocity travel return_speed", "velocity"},
    [CAROM_MOTION_FLIPPER] = {"control pivot swing_degrees inertia torque return_torque",
                              "control pivot swing_degrees inertia torque return_torque"},
    [CAROM_MOTION_OSCILLATING] = {"amplitude period", "amplitude period"},
    [CAROM_MOTION_HINGE] = {"pivot inertia spin limits_degrees spring damping", "pivot inertia"},
};

static carom_status get_control(crm_loader *loader, const carom_node *motion, const char *key,
                                int32_t *control) {
    const carom_node *node = carom_node_get(motion, key);
    const char *name = NULL;
    CRM_TRY(carom_node_string(node, &name, loader->message));
    if (name && carom_scene_find(loader->scene, CAROM_NAMED_CONTROL, name, 0) == CAROM_NONE) {
        if (carom_scene_defined(loader->scene, CAROM_NAMED_CONTROL) == CAROM_MAX_CONTROLS) {
            return crm_refuse_node(node, loader->message, "a scene has at most %d controls",
                                   CAROM_MAX_CONTROLS);
        }
        CRM_TRY(crm_add_name(loader, CAROM_NAMED_CONTROL, name, node));
        CRM_TRY(crm_sort_names(loader, CAROM_NAMED_CONTROL));
    }
    return crm_get_named(loader, node, CAROM_NAMED_CONTROL, control);
}

static int32_t motion_type(const carom_node *node) {
    if (carom_node_get(node, "swing_degrees") || carom_node_get(node, "torque")) {
        return CAROM_MOTION_FLIPPER;
    }
    if (carom_node_get(node, "control") || carom_node_get(node, "reverse_control")) {
        return CAROM_MOTION_PADDLE;
    }
    if (carom_node_get(node, "amplitude") || carom_node_get(node, "period")) {
        return CAROM_MOTION_OSCILLATING;
    }
    bool hinged = carom_node_get(node, "inertia") || carom_node_get(node, "limits_degrees") ||
                  carom_node_get(node, "spring") || carom_node_get(node, "damping");
    return hinged ? CAROM_MOTION_HINGE : CAROM_MOTION_STEADY;
}

static carom_status read_hinge(crm_loader *loader, const carom_node *node, carom_motion *motion) {
    const carom_node *limits = carom_node_get(node, "limits_degrees");
    vec degrees = {-INFINITY, INFINITY};
    CRM_TRY(carom_node_vec(limits, &degrees, loader->message));
    if (degrees.x > 0 || degrees.y < 0) {
        return carom_node_refuse(
            limits, "must be [low, high] from where it is drawn, so with 0 between them",
            loader->message);
    }
    motion->travel_min = crm_radians(degrees.x);
    motion->travel_max = crm_radians(degrees.y);
    CRM_TRY(crm_get_number(loader, node, "inertia", CRM_POSITIVE, &motion->inertia));
    CRM_TRY(crm_get_number(loader, node, "spring", 0, &motion->spring));
    return crm_get_number(loader, node, "damping", 0, &motion->damping);
}

static carom_status read_drive(crm_loader *loader, const carom_node *node, carom_motion *motion) {
    vec travel = {motion->travel_min, motion->travel_max};
    double swing = 0;
    CRM_TRY(get_control(loader, node, "control", &motion->control));
    CRM_TRY(get_control(loader, node, "reverse_control", &motion->reverse_control));
    CRM_TRY(crm_get_vec(loader, node, "travel", &travel));
    CRM_TRY(crm_get_number(loader, node, "return_speed", 0, &motion->return_speed));
    CRM_TRY(crm_get_number(loader, node, "swing_degrees", CRM_ANY, &swing));
    CRM_TRY(crm_get_number(loader, node, "inertia", CRM_POSITIVE, &motion->inertia));
    CRM_TRY(crm_get_number(loader, node, "torque", 0, &motion->torque));
    CRM_TRY(crm_get_number(loader, node, "return_torque", 0, &motion->return_torque));
    motion->travel_min = travel.x;
    motion->travel_max = travel.y;
    motion->swing = crm_radians(swing);
    return CAROM_OK;
}

carom_status crm_read_motion(crm_loader *loader, const carom_node *node, carom_motion *motion) {
    carom_motion_init(motion, sizeof *motion);
    motion->type = motion_type(node);
    const crm_key_set *keys = &MOTION_KEYS[motion->type];
    CRM_TRY(carom_node_allow(node,
                             "velocity pivot spin start until control reverse_control travel "
                             "return_speed swing_degrees inertia torque return_torque amplitude "
                             "period limits_degrees spring damping",
                             loader->message));
    CRM_TRY(crm_check_keys(loader, node, keys->allowed,
                           motion->type == CAROM_MOTION_STEADY && carom_node_get(node, "spin")
                               ? "pivot"
                               : keys->required));
    CRM_TRY(crm_get_vec(loader, node, "velocity", &motion->velocity));
    CRM_TRY(crm_get_vec(loader, node, "pivot", &motion->pivot));
    CRM_TRY(crm_get_number(loader, node, "spin", CRM_ANY, &motion->spin));
    CRM_TRY(crm_get_number(loader, node, "start", CRM_ANY, &motion->start));
    CRM_TRY(crm_get_number(loader, node, "until", motion->start, &motion->until));
    CRM_TRY(crm_get_vec(loader, node, "amplitude", &motion->amplitude));
    CRM_TRY(crm_get_number(loader, node, "period", CRM_POSITIVE, &motion->period));
    CAROM_DECLARE(carom_settings, world);
    carom_world_get_settings(loader->scene->world, &world);
    if (motion->period > 0 && motion->period * CAROM_MAX_SWINGS < world.dt) {
        return carom_node_refuse(carom_node_get(node, "period"),
                                 "must be at least a thousandth of dt", loader->message);
    }
    return motion->type == CAROM_MOTION_HINGE ? read_hinge(loader, node, motion)
                                              : read_drive(loader, node, motion);
}
