/* Materials, kinds and the rules of touch between kinds. */
#include "scene/loader.h"

#include <string.h>

static const char DEFAULT[] = "default";

static bool is_default(const carom_node *member) {
    return strcmp(member->key, DEFAULT) == 0;
}

/* A mistyped name in an override would otherwise make a new preset and change nothing. */
static carom_status check_meant(crm_loader *loader, const carom_node *node, int32_t what) {
    if (!node->implied || crm_node_mentions(loader->root, node->key)) {
        return CAROM_OK;
    }
    CRM_TRY(crm_sort_names(loader, what));
    crm_names_explain(&loader->scene->script.names[what],
                      what == CAROM_NAMED_KIND ? "kind" : "material", node->key, loader->message);
    crm_message_path(loader->message, node);
    return CAROM_ERROR_FORMAT;
}

static carom_status read_material(crm_loader *loader, const carom_node *node) {
    carom_material material;
    carom_material_init(&material, sizeof material);
    CRM_TRY(carom_node_allow(node, "restitution falloff friction rolling damping kick kick_above",
                             loader->message));
    CRM_TRY(carom_node_number(carom_node_get(node, "restitution"), 0, 1, &material.restitution,
                              loader->message));
    CRM_TRY(crm_get_number(loader, node, "falloff", 0, &material.falloff));
    CRM_TRY(crm_get_number(loader, node, "friction", 0, &material.friction));
    CRM_TRY(crm_get_number(loader, node, "rolling", 0, &material.rolling));
    CRM_TRY(crm_get_number(loader, node, "damping", 0, &material.damping));
    CRM_TRY(crm_get_number(loader, node, "kick", 0, &material.kick));
    CRM_TRY(crm_get_number(loader, node, "kick_above", 0, &material.kick_above));
    carom_world *world = loader->scene->world;
    if (is_default(node)) {
        return crm_blame(loader, node, carom_world_set_material(world, 0, &material));
    }
    int32_t number = 0;
    CRM_TRY(check_meant(loader, node, CAROM_NAMED_MATERIAL));
    CRM_TRY(crm_blame(loader, node, carom_world_add_material(world, &material, &number)));
    return crm_add_name(loader, CAROM_NAMED_MATERIAL, node->key, node);
}

static carom_status read_presets(crm_loader *loader, const char *key, int32_t what,
                                 carom_status (*read)(crm_loader *, const carom_node *)) {
    const carom_node *presets = carom_node_get(loader->root, key);
    CRM_TRY(carom_node_expect(presets, CAROM_NODE_OBJECT, loader->message));
    CRM_TRY(crm_add_name(loader, what, DEFAULT, presets));
    for (int64_t i = 0; i < carom_node_count(presets); i++) {
        CRM_TRY(read(loader, carom_node_at(presets, i)));
    }
    return crm_sort_names(loader, what);
}

carom_status crm_load_materials(crm_loader *loader) {
    CRM_TRY(read_presets(loader, "materials", CAROM_NAMED_MATERIAL, read_material));
    const carom_node *name = carom_node_get(carom_node_get(loader->root, "bounds"), "material");
    if (!name) {
        return CAROM_OK;
    }
    CRM_TRY(crm_get_named(loader, name, CAROM_NAMED_MATERIAL, &loader->settings.bounds_material));
    return crm_blame(loader, name,
                     carom_world_set_settings(loader->scene->world, &loader->settings));
}

static carom_status read_kind(crm_loader *loader, const carom_node *node) {
    if (is_default(node)) {
        return carom_node_refuse(node, "this kind presets nothing; choose another name",
                                 loader->message);
    }
    carom_circle preset = loader->kinds->presets[0];
    CRM_TRY(carom_node_allow(node, "r v color " CRM_TRAIT_KEYS, loader->message));
    CRM_TRY(crm_get_number(loader, node, "r", CRM_POSITIVE, &preset.r));
    CRM_TRY(crm_get_vec(loader, node, "v", &preset.v));
    CRM_TRY(carom_node_color(carom_node_get(node, "color"), &preset.color, loader->message));
    CRM_TRY(crm_get_traits(loader, node, &preset));
    CRM_TRY(check_meant(loader, node, CAROM_NAMED_KIND));
    carom_kind kind;
    carom_kind_init(&kind, sizeof kind);
    kind.color = preset.color;
    kind.r = preset.r;
    kind.mass = preset.mass;
    kind.material = preset.material;
    kind.thrust = preset.thrust;
    kind.growth = preset.growth;
    if (!isnan(preset.gravity_scale)) {
        kind.has_gravity_scale = 1;
        kind.gravity_scale = preset.gravity_scale;
    }
    CRM_TRY(
        crm_blame(loader, node, carom_world_add_kind(loader->scene->world, &kind, &preset.kind)));
    loader->kinds->presets[preset.kind] = preset;
    return crm_add_name(loader, CAROM_NAMED_KIND, node->key, node);
}

static carom_status read_conditions(crm_loader *loader, const carom_node *node,
                                    carom_touch *touch) {
    CRM_TRY(crm_get_number(loader, node, "min_ratio", 1, &touch->min_ratio));
    CRM_TRY(crm_get_choice(loader, node, "else", CRM_TOUCH_WORDS, &touch->otherwise));
    if (carom_node_get(node, "else") && !carom_node_get(node, "min_ratio")) {
        return carom_node_refuse(carom_node_get(node, "else"), "needs \"min_ratio\"",
                                 loader->message);
    }
    /* A sweep may take the ratio down to 1, which every pair meets. */
    touch->otherwise = touch->min_ratio > 1 ? touch->otherwise : CAROM_TOUCH_BOUNCE;
    return carom_node_number(carom_node_get(node, "depth"), 0, 1, &touch->depth, loader->message);
}

static carom_status read_touch(crm_loader *loader, const carom_node *node) {
    CRM_TRY(crm_check_keys(loader, node, "between do into min_ratio else depth", "between"));
    const carom_node *between = carom_node_get(node, "between");
    const carom_node *into_node = carom_node_get(node, "into");
    if (carom_node_type(between) != CAROM_NODE_ARRAY || carom_node_count(between) != 2) {
        return carom_node_refuse(between, "must be a list of two kinds", loader->message);
    }
    int32_t a = 0;
    int32_t b = 0;
    CAROM_DECLARE(carom_touch, touch);
    touch.action = CAROM_TOUCH_MERGE;
    CRM_TRY(crm_get_named(loader, carom_node_at(between, 0), CAROM_NAMED_KIND, &a));
    CRM_TRY(crm_get_named(loader, carom_node_at(between, 1), CAROM_NAMED_KIND, &b));
    CRM_TRY(crm_get_named(loader, into_node, CAROM_NAMED_KIND, &touch.into));
    CRM_TRY(carom_node_require(node, into_node ? "" : "do", loader->message));
    CRM_TRY(crm_get_choice(loader, node, "do", CRM_TOUCH_WORDS, &touch.action));
    CRM_TRY(read_conditions(loader, node, &touch));
    if (into_node && touch.action != CAROM_TOUCH_MERGE && touch.otherwise != CAROM_TOUCH_MERGE) {
        return carom_node_refuse(into_node, "is only for \"do\": \"merge\"", loader->message);
    }
    if (loader->kinds->touch[a][b]) {
        return carom_node_refuse(between, "these two kinds already have a rule", loader->message);
    }
    bool may_bounce = touch.min_ratio > 1 && touch.otherwise == CAROM_TOUCH_BOUNCE;
    int32_t action = may_bounce ? CAROM_TOUCH_BOUNCE : touch.action;
    loader->kinds->touch[a][b] = loader->kinds->touch[b][a] = (uint8_t)(action + 1);
    return crm_blame(loader, node, carom_world_set_touch_rule(loader->scene->world, a, b, &touch));
}

carom_status crm_load_kinds(crm_loader *loader) {
    carom_circle_init(&loader->kinds->presets[0], sizeof loader->kinds->presets[0]);
    CRM_TRY(read_presets(loader, "kinds", CAROM_NAMED_KIND, read_kind));
    return crm_for_each(loader, carom_node_get(loader->root, "touch"), read_touch);
}
