#include "scene/loader.h"

#include <string.h>

carom_status crm_get_number(crm_loader *loader, const carom_node *object, const char *key,
                            double low, double *number) {
    return carom_node_number(carom_node_get(object, key), low, CAROM_MAX_MAGNITUDE, number,
                             loader->message);
}

carom_status crm_get_vec(crm_loader *loader, const carom_node *object, const char *key,
                         vec *value) {
    return carom_node_vec(carom_node_get(object, key), value, loader->message);
}

carom_status crm_get_flag(crm_loader *loader, const carom_node *object, const char *key,
                          int32_t *flag) {
    return carom_node_boolean(carom_node_get(object, key), flag, loader->message);
}

carom_status crm_get_choice(crm_loader *loader, const carom_node *object, const char *key,
                            const char *words, int32_t *position) {
    return carom_node_choice(carom_node_get(object, key), words, position, loader->message);
}

carom_status crm_get_named(crm_loader *loader, const carom_node *node, int32_t what,
                           int32_t *number) {
    int64_t found = *number;
    CRM_TRY(carom_scene_read_name(loader->scene, what, node, &found, loader->message));
    *number = (int32_t)found;
    return CAROM_OK;
}

carom_status crm_get_box(crm_loader *loader, const carom_node *object, crm_box *box) {
    CRM_TRY(carom_node_require(object, "min max", loader->message));
    CRM_TRY(crm_get_vec(loader, object, "min", &box->min));
    CRM_TRY(crm_get_vec(loader, object, "max", &box->max));
    if (box->min.x > box->max.x || box->min.y > box->max.y) {
        return crm_refuse_node(object, loader->message, "\"min\" lies beyond \"max\"");
    }
    return CAROM_OK;
}

carom_status crm_get_floor(crm_loader *loader, const carom_node *object, carom_floor *floor) {
    const carom_node *node = carom_node_get(object, "floor");
    CRM_TRY(carom_node_allow(node, "g sliding rolling spinning", loader->message));
    CRM_TRY(crm_get_number(loader, node, "g", 0, &floor->g));
    CRM_TRY(crm_get_number(loader, node, "sliding", 0, &floor->sliding));
    CRM_TRY(crm_get_number(loader, node, "rolling", 0, &floor->rolling));
    return crm_get_number(loader, node, "spinning", 0, &floor->spinning);
}

static carom_status get_roll(crm_loader *loader, const carom_node *object, vec *roll) {
    const carom_node *node = carom_node_get(object, "roll");
    CRM_TRY(carom_node_vec(node, roll, loader->message));
    if (!node || vec_is_zero(*roll)) {
        return CAROM_OK;
    }
    if (loader->settings.solid == CAROM_SOLID_DISC) {
        return carom_node_refuse(node, "is only for spheres: a disc never rolls", loader->message);
    }
    return loader->has_floor
               ? CAROM_OK
               : carom_node_refuse(node, "needs a \"floor\" to roll on", loader->message);
}

carom_status crm_get_traits(crm_loader *loader, const carom_node *object, carom_circle *circle) {
    /* A mass is a length cubed, so its range is wider. The world knows how wide. */
    const carom_node *mass = carom_node_get(object, "mass");
    CRM_TRY(carom_node_number(mass, -INFINITY, INFINITY, &circle->mass, loader->message));
    if (mass && circle->mass <= 0) {
        return crm_refuse_node(mass, loader->message, "must be above 0, not %g", circle->mass);
    }
    CRM_TRY(crm_get_number(loader, object, "spin", CRM_ANY, &circle->spin));
    CRM_TRY(crm_get_number(loader, object, "gravity_scale", CRM_ANY, &circle->gravity_scale));
    CRM_TRY(crm_get_number(loader, object, "angle", CRM_ANY, &circle->angle));
    CRM_TRY(get_roll(loader, object, &circle->roll));
    CRM_TRY(crm_get_vec(loader, object, "thrust", &circle->thrust));
    CRM_TRY(crm_get_number(loader, object, "growth", CRM_ANY, &circle->growth));
    return crm_get_named(loader, carom_node_get(object, "material"), CAROM_NAMED_MATERIAL,
                         &circle->material);
}

carom_status crm_check_keys(crm_loader *loader, const carom_node *object, const char *allowed,
                            const char *required) {
    CRM_TRY(carom_node_allow(object, allowed, loader->message));
    return carom_node_require(object, required, loader->message);
}

carom_status crm_for_each(crm_loader *loader, const carom_node *list,
                          carom_status (*read)(crm_loader *loader, const carom_node *element)) {
    CRM_TRY(carom_node_expect(list, CAROM_NODE_ARRAY, loader->message));
    for (int64_t i = 0; i < carom_node_count(list); i++) {
        CRM_TRY(read(loader, carom_node_at(list, i)));
    }
    return CAROM_OK;
}

carom_status crm_check_name(crm_loader *loader, const char *name, const carom_node *node) {
    if (name && (!*name || strlen(name) > CAROM_MAX_NAME_BYTES)) {
        return crm_refuse_node(node, loader->message, "a name must have from 1 to %d bytes",
                               CAROM_MAX_NAME_BYTES);
    }
    return CAROM_OK;
}

carom_status crm_add_name(crm_loader *loader, int32_t what, const char *name,
                          const carom_node *node) {
    CRM_TRY(crm_check_name(loader, name, node));
    return crm_names_add(&loader->scene->script.names[what], name)
               ? CAROM_OK
               : crm_out_of_memory(loader->message);
}

carom_status crm_sort_names(crm_loader *loader, int32_t what) {
    return crm_names_sort(&loader->scene->script.names[what]) ? CAROM_OK
                                                              : crm_out_of_memory(loader->message);
}

carom_status crm_blame_cause(crm_loader *loader, const carom_node *node, const char *cause) {
    static const char *const keys[] = {"temperature ",  "contact_events ", "surface_speed ",
                                       "breaks_after ", "zone ",           "motion ",
                                       "depth "};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        size_t length = strlen(keys[i]);
        for (int64_t k = 0; strncmp(cause, keys[i], length) == 0 && k < carom_node_count(node);
             k++) {
            const carom_node *member = carom_node_at(node, k);
            if (member->key && strlen(member->key) == length - 1 &&
                strncmp(member->key, cause, length - 1) == 0) {
                return carom_node_refuse(member, cause + length, loader->message);
            }
        }
    }
    crm_message_set(loader->message, "%s", cause);
    crm_message_path(loader->message, node);
    return CAROM_ERROR_FORMAT;
}

carom_status crm_blame(crm_loader *loader, const carom_node *node, carom_status status) {
    if (status) {
        crm_blame_cause(loader, node, carom_world_error(loader->scene->world));
    }
    return status == CAROM_ERROR_ARGUMENT ? CAROM_ERROR_FORMAT : status;
}
