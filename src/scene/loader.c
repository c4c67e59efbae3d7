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

carom_status crm_get_traits(crm_loader *loader, const carom_node *object, carom_circle *circle) {
    /* A mass is a length cubed, so its range is wider. The world knows how wide. */
    const carom_node *mass = carom_node_get(object, "mass");
    CRM_TRY(carom_node_number(mass, -INFINITY, INFINITY, &circle->mass, loader->message));
    if (mass && circle->mass <= 0) {
        return crm_refuse_node(mass, loader->message, "must be above 0, not %g", circle->mass);
    }
    CRM_TRY(crm_get_number(loader, object, "spin", CRM_ANY, &circle->spin));
    CRM_TRY(crm_get_number(loader, object, "gravity_scale", CRM_ANY, &circle->gravity_scale));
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

carom_status crm_blame(crm_loader *loader, const carom_node *node, carom_status status) {
    if (status) {
        crm_message_set(loader->message, "%s", carom_world_error(loader->scene->world));
        crm_message_path(loader->message, node);
    }
    return status == CAROM_ERROR_ARGUMENT ? CAROM_ERROR_FORMAT : status;
}
