/* The solver's sweeps, for LANES contacts at a time. rows.c includes this once for each width, with
 * KERNEL(name) giving that width's names and TARGET its instruction set. */

typedef double KERNEL(lanes) __attribute__((vector_size(8 * LANES), aligned(8), may_alias));
typedef int64_t KERNEL(mask) __attribute__((vector_size(8 * LANES)));
#define lanes KERNEL(lanes)
#define mask KERNEL(mask)
#define INLINE static inline __attribute__((always_inline)) TARGET
#define FIELD(block, name) (*(lanes *)&(block)->name[first])
#define CHOOSE(when, yes, no) ((lanes)(((mask)(when) & (mask)(yes)) | (~(mask)(when) & (mask)(no))))
#define LESSER(a, b) CHOOSE((a) < (b), a, b)
#define GREATER(a, b) CHOOSE((a) > (b), a, b)
#if LANES == 4
#define GATHER(all, which, name)                                                                   \
    ((lanes){(all)[(which)[0]].name, (all)[(which)[1]].name, (all)[(which)[2]].name,               \
             (all)[(which)[3]].name})
#elif LANES == 2
#define GATHER(all, which, name) ((lanes){(all)[(which)[0]].name, (all)[(which)[1]].name})
#else
#define GATHER(all, which, name) ((lanes){(all)[(which)[0]].name})
#endif

typedef struct KERNEL(motion) {
    lanes vx, vy, rim, since;
} KERNEL(motion);
#define motion KERNEL(motion)

#if LANES == 4
INLINE motion KERNEL(transpose)(lanes p, lanes q, lanes r, lanes s) {
    lanes even_pq = __builtin_shufflevector(p, q, 0, 4, 2, 6);
    lanes odd_pq = __builtin_shufflevector(p, q, 1, 5, 3, 7);
    lanes even_rs = __builtin_shufflevector(r, s, 0, 4, 2, 6);
    lanes odd_rs = __builtin_shufflevector(r, s, 1, 5, 3, 7);
    return (motion){__builtin_shufflevector(even_pq, even_rs, 0, 1, 4, 5),
                    __builtin_shufflevector(odd_pq, odd_rs, 0, 1, 4, 5),
                    __builtin_shufflevector(even_pq, even_rs, 2, 3, 6, 7),
                    __builtin_shufflevector(odd_pq, odd_rs, 2, 3, 6, 7)};
}

INLINE motion KERNEL(gather)(const crm_kinetics *all, const uint32_t *which) {
    return KERNEL(transpose)(*(const lanes *)&all[which[0]], *(const lanes *)&all[which[1]],
                             *(const lanes *)&all[which[2]], *(const lanes *)&all[which[3]]);
}

INLINE void KERNEL(scatter)(crm_kinetics *all, const uint32_t *which, const motion *from) {
    motion rows = KERNEL(transpose)(from->vx, from->vy, from->rim, from->since);
    *(lanes *)&all[which[0]] = rows.vx;
    *(lanes *)&all[which[1]] = rows.vy;
    *(lanes *)&all[which[2]] = rows.rim;
    *(lanes *)&all[which[3]] = rows.since;
}
#else
INLINE motion KERNEL(gather)(const crm_kinetics *all, const uint32_t *which) {
    return (motion){GATHER(all, which, v.x), GATHER(all, which, v.y), GATHER(all, which, rim), {0}};
}

INLINE void KERNEL(scatter)(crm_kinetics *all, const uint32_t *which, const motion *from) {
    for (int lane = 0; lane < LANES; lane++) {
        all[which[lane]].v = (vec){from->vx[lane], from->vy[lane]};
        all[which[lane]].rim = from->rim[lane];
    }
}
#endif

INLINE uint32_t *KERNEL(flag)(mask when, const uint32_t *links, uint32_t *flagged) {
    int64_t any = 0;
    for (int lane = 0; lane < LANES; lane++) {
        any |= when[lane];
    }
    for (int lane = 0; any && lane < LANES; lane++) {
        if (when[lane]) {
            *flagged++ = links[lane];
        }
    }
    return flagged;
}

INLINE lanes KERNEL(unwrap)(lanes offset, double period) {
    lanes whole = (lanes){0} + period;
    return offset -
           CHOOSE(offset > 0.5 * whole, whole, CHOOSE(offset < -0.5 * whole, -whole, (lanes){0}));
}

INLINE uint32_t *KERNEL(measure)(const crm_sweep *sweep, crm_block *block, int first,
                                 uint32_t *flagged) {
    const crm_kinetics *all = sweep->kinetics;
    lanes dx = GATHER(all, block->a + first, at.x) - GATHER(all, block->b + first, at.x);
    lanes dy = GATHER(all, block->a + first, at.y) - GATHER(all, block->b + first, at.y);
    if (!vec_is_zero(sweep->period)) {
        dx = KERNEL(unwrap)(dx, sweep->period.x);
        dy = KERNEL(unwrap)(dy, sweep->period.y);
    }
    lanes apart = dx * dx + dy * dy;
    for (int lane = 0; lane < LANES; lane++) {
        apart[lane] = sqrt(apart[lane]);
    }
    /* Circles with one centre keep the normal that they were given. */
    lanes per_length = 1 / apart;
    FIELD(block, nx) = CHOOSE(apart > 0, dx * per_length, FIELD(block, nx));
    FIELD(block, ny) = CHOOSE(apart > 0, dy * per_length, FIELD(block, ny));
    lanes gap = apart - FIELD(block, reach);
    lanes offset = LESSER(FIELD(block, offset), GREATER(-gap, (lanes){0}));
    FIELD(block, offset) = offset;
    FIELD(block, slack) = gap + offset;
    return KERNEL(flag)((mask)(gap > CRM_RELEASE_GAP * FIELD(block, r)), block->link + first,
                        flagged);
}

INLINE void KERNEL(resist_rolling)(const crm_sweep *sweep, crm_pass pass, const crm_block *block,
                                   crm_roll_block *roll, int first, motion *a, motion *b) {
    lanes turn_a = FIELD(block, share_a) * FIELD(roll, per_ra) * sweep->per_inertia;
    lanes turn_b = FIELD(block, share_b) * FIELD(roll, per_rb) * sweep->per_inertia;
    lanes change = FIELD(roll, torque);
    if (pass != CRM_PASS_WARM) {
        lanes spin = a->rim * FIELD(roll, per_ra) - b->rim * FIELD(roll, per_rb);
        lanes most = FIELD(roll, limit) * FIELD(block, push);
        lanes torque =
            change - spin / (turn_a * FIELD(roll, per_ra) + turn_b * FIELD(roll, per_rb));
        FIELD(roll, torque) = GREATER(LESSER(torque, most), -most);
        change = FIELD(roll, torque) - change;
    }
    a->rim += change * turn_a;
    b->rim -= change * turn_b;
}

INLINE lanes KERNEL(wanted_push)(const crm_sweep *sweep, crm_pass pass, const crm_block *block,
                                 int first, lanes parting) {
    lanes slack = FIELD(block, slack);
    lanes push = FIELD(block, push);
    /* An open gap may close within the substep, and no faster. */
    lanes rigid = push - (parting + GREATER(slack, (lanes){0}) * sweep->per_substep);
    if (pass == CRM_PASS_RELAX) {
        return rigid;
    }
    lanes squeeze = GREATER(slack, -MOST_SQUEEZE * FIELD(block, r));
    lanes soft = SPRING_MASS * (push - (parting + squeeze * (SPRING_RATE * sweep->per_substep)));
    return CHOOSE(slack > 0, rigid, soft);
}

INLINE void KERNEL(solve)(const crm_sweep *sweep, crm_pass pass, crm_block *block,
                          crm_roll_block *roll, int first) {
    motion a = KERNEL(gather)(sweep->kinetics, block->a + first);
    motion b = KERNEL(gather)(sweep->kinetics, block->b + first);
    lanes nx = FIELD(block, nx);
    lanes ny = FIELD(block, ny);
    lanes push = FIELD(block, push);
    lanes grip = FIELD(block, grip);
    if (pass != CRM_PASS_WARM) {
        lanes vx = a.vx - b.vx;
        lanes vy = a.vy - b.vy;
        lanes wanted = KERNEL(wanted_push)(sweep, pass, block, first, vx * nx + vy * ny);
        FIELD(block, push) = GREATER(wanted, (lanes){0});
        lanes most = FIELD(block, friction) * FIELD(block, push);
        wanted = grip - (vy * nx - vx * ny - a.rim - b.rim) * (1 / (1 + sweep->per_inertia));
        FIELD(block, grip) = GREATER(LESSER(wanted, most), -most);
        push = FIELD(block, push) - push;
        grip = FIELD(block, grip) - grip;
    }
    lanes x = push * nx - grip * ny;
    lanes y = push * ny + grip * nx;
    lanes turn = grip * sweep->per_inertia;
    a.vx += x * FIELD(block, share_a);
    a.vy += y * FIELD(block, share_a);
    a.rim -= turn * FIELD(block, share_a);
    b.vx -= x * FIELD(block, share_b);
    b.vy -= y * FIELD(block, share_b);
    b.rim -= turn * FIELD(block, share_b);
    if (roll) {
        KERNEL(resist_rolling)(sweep, pass, block, roll, first, &a, &b);
    }
    KERNEL(scatter)(sweep->kinetics, block->a + first, &a);
    KERNEL(scatter)(sweep->kinetics, block->b + first, &b);
}

INLINE uint32_t *KERNEL(guard)(const crm_sweep *sweep, const crm_block *block, int first,
                               uint32_t *flagged) {
    const crm_kinetics *all = sweep->kinetics;
    lanes vx = GATHER(all, block->b + first, v.x) - GATHER(all, block->a + first, v.x);
    lanes vy = GATHER(all, block->b + first, v.y) - GATHER(all, block->a + first, v.y);
    lanes approach = vx * FIELD(block, nx) + vy * FIELD(block, ny);
    mask fast = (mask)(approach > (CRM_HARD_FLOOR * sweep->per_substep) * FIELD(block, r));
    mask deep = (mask)(FIELD(block, slack) < -CRM_DEEP * FIELD(block, r));
    mask squashed = (mask)(FIELD(block, slack) < -CRM_SQUASHED * FIELD(block, r));
    return KERNEL(flag)(((mask)(approach > FIELD(block, slow)) & (fast | deep)) | squashed,
                        block->link + first, flagged);
}

INLINE uint32_t *KERNEL(pass)(crm_sweep sweep, crm_pass pass, crm_block *blocks,
                              crm_roll_block *rolls, size_t count, uint32_t *flagged) {
    for (size_t i = 0; i < count; i++) {
        for (int first = 0; first < CRM_BLOCK; first += LANES) {
            if (pass == CRM_PASS_MEASURE || pass == CRM_PASS_RELAX) {
                flagged = KERNEL(measure)(&sweep, &blocks[i], first, flagged);
            }
            if (pass == CRM_PASS_GUARD) {
                flagged = KERNEL(guard)(&sweep, &blocks[i], first, flagged);
            } else if (pass != CRM_PASS_MEASURE) {
                KERNEL(solve)(&sweep, pass, &blocks[i], rolls ? &rolls[i] : NULL, first);
            }
        }
    }
    return flagged;
}

/* Each case compiles to a loop of its own. */
static TARGET uint32_t *KERNEL(sweep)(const crm_sweep *sweep, crm_block *blocks,
                                      crm_roll_block *rolls, size_t count, uint32_t *flagged) {
    switch (sweep->pass) {
    case CRM_PASS_MEASURE:
        return KERNEL(pass)(*sweep, CRM_PASS_MEASURE, blocks, rolls, count, flagged);
    case CRM_PASS_RELAX:
        return KERNEL(pass)(*sweep, CRM_PASS_RELAX, blocks, rolls, count, flagged);
    case CRM_PASS_WARM:
        return KERNEL(pass)(*sweep, CRM_PASS_WARM, blocks, rolls, count, flagged);
    case CRM_PASS_SPRING:
        return KERNEL(pass)(*sweep, CRM_PASS_SPRING, blocks, rolls, count, flagged);
    default:
        return KERNEL(pass)(*sweep, CRM_PASS_GUARD, blocks, rolls, count, flagged);
    }
}

#undef lanes
#undef mask
#undef motion
#undef INLINE
#undef FIELD
#undef CHOOSE
#undef LESSER
#undef GREATER
#undef GATHER
#undef LANES
#undef KERNEL
#undef TARGET
