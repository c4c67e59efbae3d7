/* Defines the function BODIES for vectors of SIMD_BYTES, which hold one body or two. */
#include "base/simd.h"
#include "step/continuous/contacts/bodies.h"
#include "step/continuous/thresholds.h"

#define LONGEST_MOVE ((float)CRM_LONGEST_MOVE)
#define AT(array, body) ((float *)((array) + (body)))

enum {
    WIDTH = LANES_32 / 4
};

SIMD_INLINE f32s masses_of(f32s traits) {
    return SIMD_PICK(traits, traits, 2, 2, 2, 2);
}

SIMD_INLINE void add_to(crm_f4 *sum, f32s lanes) {
    for (int lane = 0; lane < LANES_32; lane++) {
        (*sum)[lane % 4] += lanes[lane];
    }
}

/* The even bodies and the odd are summed apart, so that all widths round alike. */
SIMD_INLINE void sum(const crm_body_pass *pass, size_t first, size_t end, crm_sums *sums) {
    crm_f4 traits_sum = {0}, mass_sum = {0};
    *sums = (crm_sums){0};
    for (size_t parity = 0; parity < 2; parity += WIDTH) {
        f32s vs = {0}, us = {0}, vvs = {0}, vus = {0}, uus = {0}, squares = {0}, masses = {0};
        for (size_t body = first; body < end; body += 2) {
            f32s traits = f32s_load(AT(pass->traits, body + parity)), mass = masses_of(traits);
            f32s velocity = f32s_load(AT(pass->velocity, body + parity));
            f32s v = velocity + f32s_load(AT(pass->pull, body + parity)) * pass->h;
            f32s u = velocity - f32s_load(AT(pass->before, body + parity));
            f32s momentum = v * mass, impulse = u * mass;
            vs += momentum;
            us += impulse;
            vvs += v * momentum;
            vus += v * impulse;
            uus += u * impulse;
            squares += mass * traits * traits;
            masses += mass;
        }
        add_to(&sums->v, vs);
        add_to(&sums->u, us);
        add_to(&sums->vv, vvs);
        add_to(&sums->vu, vus);
        add_to(&sums->uu, uus);
        add_to(&traits_sum, squares);
        add_to(&mass_sum, masses);
    }
    sums->rr = traits_sum[0];
    sums->mass = mass_sum[0];
}

/* What contacts did to a body in the last substep is all that its velocity has gained on `before`,
 * so the warm start needs no pass over the rows. */
SIMD_INLINE void accelerate(const crm_body_pass *pass, size_t first, size_t end) {
#pragma GCC unroll 2
    for (size_t body = first; body < end; body += WIDTH) {
        f32s velocity = f32s_load(AT(pass->velocity, body));
        f32s contacts = (velocity - f32s_load(AT(pass->before, body))) * pass->warm;
        f32s free = velocity + f32s_load(AT(pass->pull, body)) * pass->h;
        f32s_store(AT(pass->before, body), free);
        f32s_store(AT(pass->velocity, body), free + contacts);
    }
}

/* After four vectors are transposed, a lane stands for this body of theirs. */
SIMD_INLINE uint32_t body_in_lane(uint32_t lane) {
    return lane % 4 * WIDTH + lane / 4;
}

SIMD_INLINE float move(const crm_body_pass *pass, size_t first, size_t end) {
    f32s fastests = {0};
    for (; first < end; first += LANES_32) {
        f32s ways[4], across[4], next[4];
        for (size_t i = 0; i < 4; i++) {
            across[i] = ways[i] = f32s_load(AT(pass->velocity, first + i * WIDTH)) * pass->h;
            next[i] = f32s_load(AT(pass->skins, first + i * WIDTH));
        }
        f32s_transpose(across);
        f32s_transpose(next);
        f32s radii = (across[0] * across[0] + across[1] * across[1]) * next[3], skin = next[2];
        fastests = f32s_greater(radii, fastests);
        i32s too_far = radii > LONGEST_MOVE * LONGEST_MOVE;
        if (__builtin_expect(f32s_bits(too_far), 0)) {
            f32s share = f32s_choose(too_far, LONGEST_MOVE / f32s_sqrt(radii), 1 - (f32s){0});
            f32s shares[] = {share, share, share, share};
            f32s_transpose(shares);
            for (size_t i = 0; i < 4; i++) {
                ways[i] *= shares[i];
            }
        }
        for (size_t i = 0; i < 4; i++) {
            f32s place = f32s_load(AT(pass->place, first + i * WIDTH)) + ways[i];
            next[i] = place + ways[i] - f32s_load(AT(pass->skins, first + i * WIDTH));
            f32s_store(AT(pass->place, first + i * WIDTH), place);
        }
        f32s_transpose(next);
        for (uint32_t bits = f32s_bits(next[0] * next[0] + next[1] * next[1] > skin); bits;
             bits &= bits - 1) {
            pass->outside[first + body_in_lane((uint32_t)__builtin_ctz(bits))] = 1;
        }
    }
    return f32s_greatest(fastests, 0);
}

void BODIES(const crm_body_pass *shared, size_t first, size_t end, crm_sums *sums) {
    const crm_body_pass pass = *shared;
    if (pass.task == CRM_BODIES_SUM) {
        sum(&pass, first, end, sums);
    } else if (pass.task == CRM_BODIES_ACCELERATE) {
        accelerate(&pass, first, end);
    } else {
        sums->fastest = move(&pass, first, end);
    }
}
