#include "step/continuous/contacts/prepare.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/events/touch.h"
#include "step/dynamics/touch_rule.h"

/* Spreads directions evenly, however many are taken. */
#define GOLDEN_ANGLE 2.399963229728653

void crm_row_blank(crm_solver *solver, uint32_t row, uint32_t blank) {
    crm_block *block = &solver->blocks.items[row / CRM_LANES];
    uint32_t lane = row % CRM_LANES;
    block->a[lane] = block->b[lane] = blank;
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

/* Overlap that is new since the contact was cached came from growth or from placing. Centres on one
 * spot, or squeezed along one line, would never part, so a deep pair's line is tilted a little. */
static void find_offset(const crm_solver *solver, crm_block *block, uint32_t lane, vec apart,
                        const crm_tie *tie) {
    double r = 1 / block->per_r[lane], reach = block->reach[lane];
    if (vec_dot(apart, apart) < r * r) {
        vec tilt = vec_sub(crm_turn(GOLDEN_ANGLE * block->a[lane]),
                           crm_turn(GOLDEN_ANGLE * block->b[lane]));
        apart = vec_step(apart, tilt, CRM_SLOP * r);
        block->x[lane] += (float)(tilt.x * CRM_SLOP * r);
        block->y[lane] += (float)(tilt.y * CRM_SLOP * r);
    }
    double distance = vec_length(apart);
    double expected = reach + lesser(tie->gap * solver->per_unit, 0);
    double offset = greater(tie->offset, 0) * solver->per_unit + greater(expected - distance, 0);
    block->offset[lane] = (float)clamp(offset, 0, greater(reach - distance, 0));
    block->reach[lane] -= block->offset[lane];
}

static void prepare_rolling(crm_island *island, crm_body_pair pair, double torque) {
    const crm_solver *solver = &island->solver;
    crm_roll_block *roll = &solver->rolls.items[pair.row / CRM_LANES];
    uint32_t lane = pair.row % CRM_LANES;
    const crm_body *first = &island->bodies.items[pair.a], *second = &island->bodies.items[pair.b];
    double r = lesser(crm_radius(island, pair.a), crm_radius(island, pair.b));
    roll->lever_a[lane] = (float)(r / crm_radius(island, pair.a));
    roll->lever_b[lane] = (float)(r / crm_radius(island, pair.b));
    roll->resistance[lane] = (float)greater(crm_material_of(island, first, NULL)->rolling,
                                            crm_material_of(island, second, NULL)->rolling);
    roll->impulse[lane] = (float)(torque / r);
}

static inline float least_of(float a, float b) {
    return a < b ? a : b;
}

static inline void prepare_row(crm_island *island, crm_body_pair pair, const crm_tie *tie,
                               double per_force, float slop) {
    const crm_solver *solver = &island->solver;
    crm_block *block = &solver->blocks.items[pair.row / CRM_LANES];
    uint32_t lane = pair.row % CRM_LANES;
    const crm_traits a = solver->traits.items[pair.a], b = solver->traits.items[pair.b];
    crm_f4 moved = solver->place.items[pair.a] - solver->place.items[pair.b];
    vec origins = vec_sub(solver->origins.items[pair.a].at, solver->origins.items[pair.b].at);
    if (island->context->wraps) {
        vec now = vec_step(origins, (vec){moved[0], moved[1]}, solver->unit);
        origins = vec_add(origins, vec_sub(vec_nearest_image(now, island->context->period), now));
    }
    float x = (float)(origins.x * solver->per_unit), y = (float)(origins.y * solver->per_unit);
    float now_x = x + moved[0], now_y = y + moved[1], square = now_x * now_x + now_y * now_y;
    float r = least_of(a.r, b.r), reach = a.r + b.r, product = a.mass * b.mass;
    float threshold = least_of(a.threshold, b.threshold);
    if (island->broad->any_rules) {
        crm_touch_rule rule =
            crm_touch_between(island->context->state, island->bodies.items[pair.a].kind,
                              island->bodies.items[pair.b].kind);
        threshold = crm_rule_must(&rule, CAROM_TOUCH_BOUNCE) ? threshold : -1;
        product = crm_ruled_action(island, pair.a, pair.b) == CAROM_TOUCH_BOUNCE ? product : 0;
    }
    float solved = product > 0, per_total = solved / (a.mass + b.mass + (1 - solved));
    float near = reach + 2 * (float)CRM_CONTACT_GAP * r;
    /* The tie's forces count only if it has any, and the two are still by each other. */
    float holds = (float)((product > 0) & (square < near * near) & (tie->force > 0));
    double scale = per_force * (holds * (a.mass + b.mass) / (product + (1 - solved)));
    block->a[lane] = pair.a;
    block->b[lane] = pair.b;
    block->x[lane] = x;
    block->y[lane] = y;
    block->reach[lane] = reach;
    block->offset[lane] = 0;
    block->per_r[lane] = 1 / r;
    block->share_a[lane] = b.mass * per_total;
    block->share_b[lane] = a.mass * per_total;
    block->friction[lane] = a.friction > b.friction ? a.friction : b.friction;
    block->moment[lane] = product * per_total * reach;
    block->threshold[lane] = threshold;
    block->normal_impulse[lane] = (float)(tie->force * scale);
    block->tangent_impulse[lane] = (float)(tie->friction * scale);
    float least = reach + least_of((float)(tie->gap * solver->per_unit), 0) -
                  (slop + holds * ((float)CRM_SAG - slop)) * r;
    if (((square < least * least) | (tie->offset > 0)) & (product > 0)) {
        find_offset(solver, block, lane, (vec){now_x, now_y}, tie);
    } else if (tie->offset < 0 && holds > 0) {
        block->offset[lane] = (float)greater(tie->offset * solver->per_unit, -CRM_PEAK_SAG * r);
        block->reach[lane] -= block->offset[lane];
    }
    if (solver->rolls.count) {
        prepare_rolling(island, pair, tie->torque * scale);
    }
}

void crm_rows_prepare(crm_island *island, const uint32_t *pairs, size_t count, const crm_tie *ties,
                      const uint32_t *tie_of) {
    static const crm_tie none;
    double per_force = crm_per_force(&island->solver);
    /* Under a pull, springs may take as much overlap as weight would press in anyway. */
    float slop = island->solver.pile_pull > 0 ? (float)CRM_SAG : CRM_LAST_OFFSET;
    for (size_t i = 0; i < count; i++) {
        const crm_tie *tie = tie_of && tie_of[i] != CRM_NOBODY ? &ties[tie_of[i]] : &none;
        prepare_row(island, island->pairs.items[pairs[i]], tie, per_force, slop);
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
    solver->before.items[block->a[lane]] +=
        (crm_f4){x, y, rim_a * per_inertia, 0} * block->share_a[lane];
    solver->before.items[block->b[lane]] +=
        (crm_f4){-x, -y, rim_b * per_inertia, 0} * block->share_b[lane];
    uint32_t zone = 0;
    while (zone + 1 < solver->zones.count &&
           pair->row / CRM_LANES >= solver->zones.items[zone].end) {
        zone++;
    }
    crm_row_blank(solver, pair->row, (uint32_t)island->bodies.count + zone);
    pair->row = CRM_NOBODY;
}
