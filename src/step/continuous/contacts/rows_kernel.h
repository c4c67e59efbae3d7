/* Defines the function ROWS for vectors of SIMD_BYTES.
 *
 * Soft steps with a relaxing iteration are from Erin Catto, "Solver2D" (2024). */
#include "base/simd.h"
#include "step/continuous/contacts/rows.h"
#include "step/continuous/thresholds.h"

/* The rigid iteration overshoots by this share, which carries a change of load further through a
 * pile. The overshoot is at most the second share of the load, so that a blow does not rebound. */
#define OVER_RELAXATION 0.6F
#define MOST_OVER_RELAXED 0.25F
/* Keeps the normal of two coincident centres finite. */
#define TINY_SQUARE 1e-30F

#define ROW(field) f32s_load(block->field + lane)

typedef struct pair {
    f32s a[4], b[4];
} pair;

SIMD_INLINE void gather(const crm_f4 *all, const crm_block *block, int lane, pair *both) {
    f32s_gather4((const float *)all, block->a + lane, both->a);
    f32s_gather4((const float *)all, block->b + lane, both->b);
}

/* Gives a its share of a change in relative velocity, and b the opposite of its share. */
SIMD_INLINE void apply(crm_f4 *all, const crm_block *block, int lane, pair *both, f32s x, f32s y,
                       f32s rim) {
    f32s share_a = ROW(share_a), share_b = ROW(share_b);
    both->a[0] += share_a * x;
    both->a[1] += share_a * y;
    both->a[2] -= share_a * rim;
    both->b[0] -= share_b * x;
    both->b[1] -= share_b * y;
    both->b[2] -= share_b * rim;
    f32s_scatter4((float *)all, block->a + lane, both->a);
    f32s_scatter4((float *)all, block->b + lane, both->b);
}

SIMD_INLINE f32s within(f32s value, f32s limit) {
    return f32s_greater(f32s_lesser(value, limit), -limit);
}

SIMD_INLINE i32s is_solved(const crm_block *block, int lane) {
    return ROW(share_a) + ROW(share_b) > 0;
}

SIMD_INLINE void turn_rims(const crm_iteration *it, size_t number, int lane, pair *both,
                           f32s change) {
    const crm_block *block = &it->blocks[number];
    const crm_roll_block *roll = &it->rolls[number];
    both->a[2] += it->per_inertia * ROW(share_a) * f32s_load(roll->lever_a + lane) * change;
    both->b[2] -= it->per_inertia * ROW(share_b) * f32s_load(roll->lever_b + lane) * change;
}

SIMD_INLINE void resist_rolling(const crm_iteration *it, size_t number, int lane, pair *both,
                                f32s normal, float warm) {
    const crm_block *block = &it->blocks[number];
    crm_roll_block *roll = &it->rolls[number];
    f32s lever_a = f32s_load(roll->lever_a + lane), lever_b = f32s_load(roll->lever_b + lane);
    f32s give = ROW(share_a) * lever_a * lever_a + ROW(share_b) * lever_b * lever_b;
    f32s old = f32s_load(roll->impulse + lane) * warm;
    f32s turning = both->a[2] * lever_a - both->b[2] * lever_b;
    f32s impulse = within(old - turning / (it->per_inertia * give + TINY_SQUARE),
                          f32s_load(roll->resistance + lane) * normal);
    f32s_store(roll->impulse + lane, impulse);
    turn_rims(it, number, lane, both, impulse - old);
}

SIMD_INLINE void solve_soft(const crm_iteration *it, size_t number, int lane) {
    crm_block *block = &it->blocks[number];
    pair v;
    gather(it->velocity, block, lane, &v);
    f32s nx = ROW(nx), ny = ROW(ny), separation = ROW(separation);
    f32s vx = v.a[0] - v.b[0], vy = v.a[1] - v.b[1];
    f32s parting = vx * nx + vy * ny;
    f32s old = ROW(normal_impulse) * it->warm;
    f32s r = 1 / ROW(per_r);
    f32s depth = f32s_lesser(f32s_greater(separation + r * CRM_LAST_OFFSET, r * -(float)CRM_DEEP),
                             (f32s){0});
    f32s across_gap = parting + separation * it->per_h;
    f32s sprung = it->mass_scale * (parting + depth * it->bias_rate) + it->impulse_scale * old;
    f32s normal = f32s_greater(old - f32s_choose(separation > 0, across_gap, sprung), (f32s){0});
    normal = f32s_choose(is_solved(block, lane), normal, (f32s){0});
    if (!f32s_bits(normal + ROW(normal_impulse) > 0)) {
        return;
    }
    f32s old_tangent = ROW(tangent_impulse) * it->warm;
    f32s slip = nx * vy - ny * vx - v.a[2] - v.b[2];
    f32s tangent = within(old_tangent - slip * it->grip, ROW(friction) * normal);
    f32s_store(block->normal_impulse + lane, normal);
    f32s_store(block->tangent_impulse + lane, tangent);
    if (it->rolls) {
        resist_rolling(it, number, lane, &v, normal, it->warm);
    }
    f32s push = normal - old, drag = tangent - old_tangent;
    apply(it->velocity, block, lane, &v, push * nx - drag * ny, push * ny + drag * nx,
          drag * it->per_inertia);
}

typedef struct extremes {
    f32s speed_squared, impulse, overlap, offset, sinking;
    f32s virial[CRM_LANES / LANES_32];
} extremes;

#include "step/continuous/contacts/prepare_kernel.h"

typedef struct measures {
    f32s nx, ny, separation, parting, sliding;
} measures;

/* Finds the rows' normals and separations, and flags the unloaded ones that are about to hit. */
SIMD_INLINE measures measure(const crm_iteration *it, size_t number, int lane, const pair *v,
                             extremes *most) {
    crm_block *block = &it->blocks[number];
    pair place;
    gather(it->place, block, lane, &place);
    f32s x = ROW(x) + (place.a[0] - place.b[0]), y = ROW(y) + (place.a[1] - place.b[1]);
    f32s distance = f32s_sqrt(x * x + y * y + TINY_SQUARE);
    f32s per_distance = 1 / distance;
    f32s vx = v->a[0] - v->b[0], vy = v->a[1] - v->b[1];
    measures now = {x * per_distance, y * per_distance, distance - ROW(reach), {0}, {0}};
    now.parting = vx * now.nx + vy * now.ny;
    now.sliding = now.nx * vy - now.ny * vx;
    f32s threshold = ROW(threshold), per_r = ROW(per_r);
    i32s fast = (now.parting < 0) & (now.parting * now.parting > threshold);
    i32s meets = now.separation + now.parting * it->ahead <= 0;
    i32s closing = meets & ((threshold < 0) | (fast & (ROW(normal_impulse) == 0)));
    uint32_t bits = f32s_bits(closing) << lane;
    it->closing[number] = (uint8_t)(lane ? it->closing[number] | bits : bits);
    i32s solved = is_solved(block, lane);
    f32s approach = f32s_choose(meets & fast, now.parting * (float)CRM_HEAD_ON, now.parting);
    f32s speed_squared = (approach * approach + now.sliding * now.sliding) * per_r * per_r;
    most->speed_squared =
        f32s_greater(f32s_choose(solved | (closing & (threshold >= 0)), speed_squared, (f32s){0}),
                     most->speed_squared);
    f32s overlap = f32s_greater(f32s_choose(solved, -now.separation * per_r, (f32s){0}), (f32s){0});
    most->overlap = f32s_greater(overlap, most->overlap);
    most->sinking = f32s_greater(overlap * -now.parting * per_r, most->sinking);
    return now;
}

SIMD_INLINE void keep(crm_block *block, int lane, const measures *now) {
    f32s_store(block->nx + lane, now->nx);
    f32s_store(block->ny + lane, now->ny);
    f32s_store(block->separation + lane, now->separation);
}

SIMD_INLINE void start(const crm_iteration *it, size_t number, int lane, extremes *most) {
    crm_block *block = &it->blocks[number];
    pair both;
    gather(it->velocity, block, lane, &both);
    measures now = measure(it, number, lane, &both, most);
    keep(block, lane, &now);
    f32s normal = ROW(normal_impulse), tangent = ROW(tangent_impulse);
    most->impulse = f32s_greater(normal * ROW(per_r), most->impulse);
    most->virial[lane / LANES_32] += normal * ROW(moment);
    if (it->pass == CRM_PASS_MEASURE || !f32s_bits(normal > 0)) {
        return;
    }
    gather(it->before, block, lane, &both);
    if (it->rolls) {
        turn_rims(it, number, lane, &both, -f32s_load(it->rolls[number].impulse + lane));
    }
    apply(it->before, block, lane, &both, tangent * now.ny - normal * now.nx,
          -normal * now.ny - tangent * now.nx, -tangent * it->per_inertia);
}

SIMD_INLINE void relax(const crm_iteration *it, size_t number, int lane, extremes *most) {
    crm_block *block = &it->blocks[number];
    pair v;
    gather(it->velocity, block, lane, &v);
    measures now = measure(it, number, lane, &v, most);
    f32s old = ROW(normal_impulse), old_nx = ROW(nx), old_ny = ROW(ny);
    keep(block, lane, &now);
    if (!f32s_bits(old > 0)) {
        return;
    }
    f32s room = f32s_greater(now.separation, (f32s){0}) * it->per_h;
    f32s excess = now.parting + room;
    excess += within(excess * OVER_RELAXATION, old * MOST_OVER_RELAXED);
    f32s normal = f32s_choose(old > 0, f32s_greater(old - excess, (f32s){0}), (f32s){0});
    f32s old_tangent = ROW(tangent_impulse);
    f32s slip = now.sliding - v.a[2] - v.b[2];
    f32s tangent = within(old_tangent - slip * it->grip, ROW(friction) * normal);
    f32s_store(block->normal_impulse + lane, normal);
    f32s_store(block->tangent_impulse + lane, tangent);
    most->impulse = f32s_greater(normal * ROW(per_r), most->impulse);
    most->virial[lane / LANES_32] += normal * ROW(moment);
    if (it->rolls) {
        resist_rolling(it, number, lane, &v, normal, 1);
    }
    /* The old impulse is taken back along the old normal, since the bodies hold it as a vector. */
    apply(it->velocity, block, lane, &v,
          (normal * now.nx - tangent * now.ny) - (old * old_nx - old_tangent * old_ny),
          (normal * now.ny + tangent * now.nx) - (old * old_ny + old_tangent * old_nx),
          (tangent - old_tangent) * it->per_inertia);
}

/* Here `bias_rate` is the share of an offset, and of a quarter radius more, that is to go. */
SIMD_INLINE void correct(const crm_iteration *it, size_t number, int lane) {
    crm_block *block = &it->blocks[number];
    pair shift;
    gather(it->shift, block, lane, &shift);
    f32s nx = ROW(nx), ny = ROW(ny), offset = f32s_greater(ROW(offset), (f32s){0});
    f32s r = 1 / ROW(per_r);
    i32s loaded = ROW(normal_impulse) > 0;
    f32s all = f32s_choose(loaded, offset,
                           offset + f32s_choose(offset > 0, r * CRM_LAST_OFFSET, (f32s){0}));
    f32s wanted = f32s_lesser(all, (offset + 0.25F * r) * it->bias_rate) -
                  f32s_greater(ROW(separation), (f32s){0});
    f32s parted = (shift.a[0] - shift.b[0]) * nx + (shift.a[1] - shift.b[1]) * ny;
    f32s push = f32s_greater(wanted - parted, (f32s){0});
    if (f32s_bits(push > 0)) {
        /* A loaded row lifts its upper body, whatever the masses. Or a light body between heavy
         * ones would never part them, and room would come down from a pile's top only by diffusion.
         */
        f32s rise = 0.5F * (nx * it->up[0] + ny * it->up[1]);
        f32s share_a = f32s_choose(loaded, 0.5F + rise, ROW(share_a)) * push;
        f32s share_b = f32s_choose(loaded, 0.5F - rise, ROW(share_b)) * push;
        shift.a[0] += share_a * nx;
        shift.a[1] += share_a * ny;
        shift.b[0] -= share_b * nx;
        shift.b[1] -= share_b * ny;
        f32s_scatter4((float *)it->shift, block->a + lane, shift.a);
        f32s_scatter4((float *)it->shift, block->b + lane, shift.b);
    }
}

SIMD_INLINE void absorb(const crm_iteration *it, size_t number, int lane, extremes *most) {
    crm_block *block = &it->blocks[number];
    pair shift;
    gather(it->shift, block, lane, &shift);
    f32s parted = (shift.a[0] - shift.b[0]) * ROW(nx) + (shift.a[1] - shift.b[1]) * ROW(ny);
    f32s old = ROW(offset), separation = ROW(separation);
    f32s offset = old - parted - f32s_greater(separation, (f32s){0});
    /* A loaded row leaves a little to its spring, or a jammed pile would pass an offset round
     * without end. That is a share of the correction's rate, however short the substep. */
    f32s r = 1 / ROW(per_r), load = ROW(normal_impulse);
    f32s left = f32s_lesser(8 * it->bias_rate - (f32s){0}, 1 - (f32s){0}) * (2 * CRM_LAST_OFFSET);
    offset -= f32s_choose(load > 0, left * r, (f32s){0});
    offset = f32s_choose(is_solved(block, lane) & (offset > 0), offset, (f32s){0});
    /* A preload shrinks to what its spring needs for the load. */
    f32s needed = old - (separation + r * CRM_LAST_OFFSET + load * it->compliance);
    offset = f32s_choose((old < 0) & (load > 0) & (needed < 0), f32s_greater(needed, old), offset);
    f32s_store(block->offset + lane, offset);
    f32s_store(block->reach + lane, ROW(reach) + (old - offset));
    f32s_store(block->separation + lane, separation + parted + (offset - old));
    most->offset = f32s_greater(f32s_greater(offset, -offset) * ROW(per_r), most->offset);
}

#define EACH_ROW(call)                                                                             \
    for (size_t number = first; number < end; number++) {                                          \
        for (int lane = 0; lane < CRM_LANES; lane += LANES_32) {                                   \
            call;                                                                                  \
        }                                                                                          \
    }

void ROWS(const crm_iteration *iteration, size_t first, size_t end, crm_extremes *found) {
    const crm_iteration it = *iteration;
    extremes most = {{0}, {0}, {0}, {0}, {0}, {{0}}};
    switch (it.pass) {
    case CRM_PASS_PREPARE:
        EACH_ROW(prepare(&it, number, lane, &most))
        break;
    case CRM_PASS_MEASURE:
    case CRM_PASS_START:
        EACH_ROW(start(&it, number, lane, &most))
        break;
    case CRM_PASS_SOFT:
        EACH_ROW(solve_soft(&it, number, lane))
        break;
    case CRM_PASS_RELAX:
        EACH_ROW(relax(&it, number, lane, &most))
        break;
    case CRM_PASS_CORRECT:
        EACH_ROW(correct(&it, number, lane))
        break;
    default:
        EACH_ROW(absorb(&it, number, lane, &most))
    }
    found->speed_squared = f32s_greatest(most.speed_squared, found->speed_squared);
    found->impulse = f32s_greatest(most.impulse, found->impulse);
    found->overlap = f32s_greatest(most.overlap, found->overlap);
    found->sinking = f32s_greatest(most.sinking, found->sinking);
    for (int lane = 0; lane < CRM_LANES; lane++) {
        found->virial[lane] += most.virial[lane / LANES_32][lane % LANES_32];
    }
    found->offset = f32s_greatest(most.offset, found->offset);
}
