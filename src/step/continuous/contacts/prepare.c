#include "step/continuous/contacts/prepare.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/events/predict.h"

/* Spreads directions evenly, however many are taken. */
#define GOLDEN_ANGLE 2.399963229728653

void crm_row_blank(crm_solver *solver, uint32_t row, uint32_t blank) {
    crm_block *block = &solver->blocks.items[row / CRM_LANES];
    uint32_t lane = row % CRM_LANES;
    block->a[lane] = block->b[lane] = blank;
    block->nx[lane] = block->separation[lane] = block->per_r[lane] = block->x[lane] = 1;
    block->ny[lane] = block->y[lane] = block->reach[lane] = block->offset[lane] = 0;
    block->share_a[lane] = block->share_b[lane] = block->friction[lane] = 0;
    block->normal_impulse[lane] = block->tangent_impulse[lane] = block->threshold[lane] = 0;
    if (solver->rolls.count) {
        crm_roll_block *roll = &solver->rolls.items[row / CRM_LANES];
        roll->lever_a[lane] = roll->lever_b[lane] = roll->resistance[lane] = 0;
        roll->impulse[lane] = 0;
    }
}

/* Centres on one spot, or squeezed along one line, would never part without this. */
static vec tilt(uint32_t a, uint32_t b, double r) {
    vec line = vec_sub(crm_turn(GOLDEN_ANGLE * a), crm_turn(GOLDEN_ANGLE * b));
    return vec_scale(line, CRM_SLOP * r);
}

/* A force, times this, is the change in relative velocity that it makes in a substep. */
static double per_force(const crm_island *island, double per_mass) {
    return per_mass * island->solver.warm_length / island->solver.speed_unit;
}

static void prepare_rolling(crm_island *island, uint32_t row, uint32_t a, uint32_t b,
                            double torque) {
    crm_roll_block *roll = &island->solver.rolls.items[row / CRM_LANES];
    uint32_t lane = row % CRM_LANES;
    const crm_body *first = &island->bodies.items[a], *second = &island->bodies.items[b];
    double r = lesser(crm_radius(island, a), crm_radius(island, b));
    roll->lever_a[lane] = (float)(r / crm_radius(island, a));
    roll->lever_b[lane] = (float)(r / crm_radius(island, b));
    roll->resistance[lane] = (float)greater(crm_material_of(island, first, NULL)->rolling,
                                            crm_material_of(island, second, NULL)->rolling);
    roll->impulse[lane] = (float)((first->rank < second->rank ? torque : -torque) / r);
}

/* Overlap that is new since the contact was cached came from growth or from placing. */
static double offset_of(double square, double reach, double slop, const crm_tie *tie) {
    double offset = tie ? tie->offset : 0;
    double expected = reach + (tie ? lesser(tie->gap, 0) : 0);
    double least = expected - (offset > 0 ? 0 : slop);
    if (offset == 0 && square >= least * least) {
        return 0;
    }
    double distance = sqrt(square);
    offset += distance < least ? expected - distance : 0;
    return clamp(offset, 0, greater(reach - distance, 0));
}

void crm_row_prepare(crm_island *island, uint32_t row, uint32_t a, uint32_t b, const crm_tie *tie) {
    crm_solver *solver = &island->solver;
    crm_block *block = &solver->blocks.items[row / CRM_LANES];
    uint32_t lane = row % CRM_LANES;
    const crm_body *first = &island->bodies.items[a], *second = &island->bodies.items[b];
    double per_unit = 1 / solver->unit;
    double r_a = crm_radius(island, a), r_b = crm_radius(island, b);
    double r = lesser(r_a, r_b), reach = r_a + r_b;
    vec apart = crm_island_offset(island, crm_float_place(solver, a), crm_float_place(solver, b));
    if (vec_dot(apart, apart) < r * r) {
        apart = vec_add(apart, tilt(a, b, r));
    }
    double square = vec_dot(apart, apart);
    bool merges =
        island->broad->any_merging && crm_pair_action(island, first, second) == CAROM_TOUCH_MERGE;
    bool solved = first->regime == CRM_PILED && second->regime == CRM_PILED &&
                  !(merges && crm_bodies_merge(island, a, b));
    double near = reach + 2 * CRM_CONTACT_GAP * r;
    tie = solved && square < near * near ? tie : NULL;
    /* Under a pull, springs may take as much as weight would press in anyway. */
    double slop = (solver->pile_pull > 0 ? CRM_SAG : 1e-3 * CRM_SLOP) * r;
    double offset = solved ? offset_of(square, reach, tie && tie->force > 0 ? CRM_SAG * r : slop, tie) : 0;
    double per_total = solved ? 1 / (first->mass + second->mass) : 0;
    crm_f4 moved = solver->place.items[a] - solver->place.items[b];
    block->a[lane] = a;
    block->b[lane] = b;
    block->x[lane] = (float)(apart.x * per_unit) - moved[0];
    block->y[lane] = (float)(apart.y * per_unit) - moved[1];
    block->reach[lane] = (float)((reach - offset) * per_unit);
    block->offset[lane] = (float)(offset * per_unit);
    block->per_r[lane] = (float)(solver->unit / r);
    block->share_a[lane] = (float)(second->mass * per_total);
    block->share_b[lane] = (float)(first->mass * per_total);
    block->friction[lane] = (float)greater(crm_material_of(island, first, NULL)->friction,
                                           crm_material_of(island, second, NULL)->friction);
    double threshold = solved ? crm_impact_threshold(island, r_a < r_b ? a : b, 0) : 0;
    block->threshold[lane] =
        merges ? -1 : (float)(threshold / (solver->speed_unit * solver->speed_unit));
    double scale = tie ? per_force(island, 1 / first->mass + 1 / second->mass) : 0;
    block->normal_impulse[lane] = tie ? (float)(greater(tie->force, 0) * scale) : 0;
    block->tangent_impulse[lane] = block->normal_impulse[lane] > 0 ? (float)(tie->friction * scale) : 0;
    if (solver->rolls.count) {
        prepare_rolling(island, row, a, b, block->normal_impulse[lane] > 0 ? tie->torque * scale : 0);
    }
}

void crm_row_remove(crm_island *island, crm_neighbour *entry) {
    if (entry->row == CRM_NOBODY) {
        return;
    }
    crm_solver *solver = &island->solver;
    const crm_block *block = &solver->blocks.items[entry->row / CRM_LANES];
    uint32_t lane = entry->row % CRM_LANES;
    float normal = block->normal_impulse[lane], tangent = block->tangent_impulse[lane];
    float x = normal * block->nx[lane] - tangent * block->ny[lane];
    float y = normal * block->ny[lane] + tangent * block->nx[lane];
    float rim_a = -tangent, rim_b = -tangent;
    if (solver->rolls.count) {
        const crm_roll_block *roll = &solver->rolls.items[entry->row / CRM_LANES];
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
           entry->row / CRM_LANES >= solver->zones.items[zone].end) {
        zone++;
    }
    crm_row_blank(solver, entry->row, (uint32_t)island->bodies.count + zone);
    entry->row = CRM_NOBODY;
}

void crm_row_to_tie(const crm_island *island, uint32_t row, uint32_t owner, crm_tie *tie) {
    const crm_solver *solver = &island->solver;
    const crm_block *block = &solver->blocks.items[row / CRM_LANES];
    uint32_t lane = row % CRM_LANES;
    bool first = block->a[lane] == owner;
    double scale = island->bodies.items[owner].mass *
                   (first ? block->share_a[lane] : block->share_b[lane]) / per_force(island, 1);
    /* Adding 0 gives every zero one sign, which the kernels do not. */
    tie->force = block->normal_impulse[lane] * scale + 0.0;
    tie->friction = block->tangent_impulse[lane] * scale + 0.0;
    tie->torque = 0;
    if (solver->rolls.count) {
        tie->torque += solver->rolls.items[row / CRM_LANES].impulse[lane] * (first ? scale : -scale) *
                       solver->unit / block->per_r[lane];
    }
    tie->gap = (block->separation[lane] - block->offset[lane]) * solver->unit + 0.0;
    tie->offset = block->offset[lane] * solver->unit + 0.0;
}
