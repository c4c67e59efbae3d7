#include "step/continuous/contacts/prepare.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/events/touch.h"
#include "step/dynamics/touch_rule.h"

void crm_row_blank(crm_solver *solver, uint32_t row, uint32_t blank) {
    crm_block *block = &solver->blocks.items[row / CRM_LANES];
    uint32_t lane = row % CRM_LANES;
    block->a[lane] = block->b[lane] = blank * CRM_BODY_BYTES;
    block->nx[lane] = block->separation[lane] = block->per_r[lane] = block->x[lane] = 1;
    block->ny[lane] = block->y[lane] = block->reach[lane] = block->offset[lane] = 0;
    block->share_a[lane] = block->share_b[lane] = block->friction[lane] = block->moment[lane] = 0;
    block->normal_impulse[lane] = block->tangent_impulse[lane] = block->threshold[lane] = 0;
    if (solver->rolls.count) {
        crm_roll_block *roll = &solver->rolls.items[row / CRM_LANES];
        roll->lever_a[lane] = roll->lever_b[lane] = roll->resistance[lane] = 0;
        roll->impulse[lane] = 0;
    }
}

static float sort_of(crm_island *island, crm_body_pair pair) {
    crm_touch_rule rule =
        crm_touch_between(island->context->state, island->bodies.items[pair.a].kind,
                          island->bodies.items[pair.b].kind);
    return crm_rule_must(&rule, CAROM_TOUCH_BOUNCE)                         ? CRM_NEW_ROW
           : crm_ruled_action(island, pair.a, pair.b) == CAROM_TOUCH_BOUNCE ? CRM_NEW_RULED_ROW
                                                                            : CRM_NEW_UNSOLVED_ROW;
}

void crm_rows_enter(crm_island *island, const uint32_t *pairs, size_t count,
                    const crm_cached_contact *contacts, const uint32_t *contact_of) {
    static const crm_cached_contact none;
    const crm_solver *solver = &island->solver;
    const crm_cached_contact *const sources[] = {&none, contacts};
    const crm_body_pair *all = island->pairs.items;
    crm_block *blocks = solver->blocks.items;
    const crm_origin *origins = solver->origins.items;
    const double per_force = crm_per_force(solver), per_unit = solver->per_unit;
    const bool wraps = island->context->wraps, ruled = island->broad->any_rules;
    for (size_t i = 0; i < count; i++) {
        /* With no branch, which would be a coin toss. */
        uint32_t place = contact_of ? contact_of[i] : CRM_NOBODY, cached = place != CRM_NOBODY;
        const crm_cached_contact *contact = sources[cached] + (place & -cached);
        crm_body_pair pair = all[pairs[i]];
        crm_block *block = &blocks[pair.row / CRM_LANES];
        uint32_t lane = pair.row % CRM_LANES;
        vec apart = vec_sub(origins[pair.a].at, origins[pair.b].at);
        if (wraps) {
            vec now = vec_sub(crm_float_place(solver, pair.a), crm_float_place(solver, pair.b));
            apart = vec_add(apart, vec_sub(vec_nearest_image(now, island->context->period), now));
        }
        block->a[lane] = pair.a * CRM_BODY_BYTES;
        block->b[lane] = pair.b * CRM_BODY_BYTES;
        block->per_r[lane] = ruled ? sort_of(island, pair) : CRM_NEW_ROW;
        block->x[lane] = (float)(apart.x * per_unit);
        block->y[lane] = (float)(apart.y * per_unit);
        block->normal_impulse[lane] = (float)(contact->force * per_force);
        block->tangent_impulse[lane] = (float)(contact->friction * per_force);
        block->separation[lane] = (float)(contact->gap * per_unit);
        block->offset[lane] = (float)(contact->offset * per_unit);
        if (solver->rolls.count) {
            crm_roll_block *roll = &solver->rolls.items[pair.row / CRM_LANES];
            roll->resistance[lane] = (float)greater(
                crm_material_of(island, &island->bodies.items[pair.a], NULL)->rolling,
                crm_material_of(island, &island->bodies.items[pair.b], NULL)->rolling);
            roll->impulse[lane] = (float)(contact->torque * per_force * per_unit);
        }
    }
}

void crm_row_remove(crm_island *island, crm_body_pair *pair) {
    if (pair->row == CRM_NOBODY) {
        return;
    }
    crm_solver *solver = &island->solver;
    const crm_block *block = &solver->blocks.items[pair->row / CRM_LANES];
    uint32_t lane = pair->row % CRM_LANES;
    float normal = block->normal_impulse[lane], tangent = block->tangent_impulse[lane];
    float x = normal * block->nx[lane] - tangent * block->ny[lane];
    float y = normal * block->ny[lane] + tangent * block->nx[lane];
    float rim_a = -tangent, rim_b = -tangent;
    if (solver->rolls.count) {
        const crm_roll_block *roll = &solver->rolls.items[pair->row / CRM_LANES];
        rim_a += roll->lever_a[lane] * roll->impulse[lane];
        rim_b -= roll->lever_b[lane] * roll->impulse[lane];
    }
    float per_inertia = (float)island->context->per_inertia;
    solver->before.items[pair->a] += (crm_f4){x, y, rim_a * per_inertia, 0} * block->share_a[lane];
    solver->before.items[pair->b] +=
        (crm_f4){-x, -y, rim_b * per_inertia, 0} * block->share_b[lane];
    uint32_t zone = 0;
    while (zone + 1 < solver->zones.count &&
           pair->row / CRM_LANES >= solver->zones.items[zone].end) {
        zone++;
    }
    crm_row_blank(solver, pair->row, (uint32_t)island->bodies.count + zone);
    pair->row = CRM_NOBODY;
}
