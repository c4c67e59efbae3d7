/* The contact solver's data, in floats, and its kernels. All instruction sets give the same bits.
 *
 * Lengths are in the island's unit and times in steps. An impulse is held as the change that it
 * makes in the pair's relative velocity, so masses appear only as shares. */
#ifndef CRM_CONTACTS_ROWS_H
#define CRM_CONTACTS_ROWS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CRM_LANES = 8,
    /* A row holds its bodies times this, as their offsets in arrays of crm_f4. */
    CRM_BODY_BYTES = 16
};

/* A velocity and a rim speed, or a displacement. */
typedef float crm_f4 __attribute__((vector_size(16), aligned(4)));

/* What a body's rows are made from. */
typedef struct crm_traits {
    float r, friction;
    float mass;      /* 0 unless it is piled */
    float threshold; /* no more than that of any of its rows */
} crm_traits;

/* A new row has one of these for `per_r`, until it is prepared. Then only its bodies, `x` and `y`
 * are set, and its cached contact: true impulses, the gap as `separation`, and the offset. */
#define CRM_NEW_ROW 0.0F
#define CRM_NEW_RULED_ROW (-1.0F)    /* its pair may come to do other than bounce */
#define CRM_NEW_UNSOLVED_ROW (-2.0F) /* it does so now */

/* Eight rows that share no body. A row whose shares are 0 only watches for an impact. */
typedef struct crm_block {
    uint32_t a[CRM_LANES], b[CRM_LANES]; /* see CRM_BODY_BYTES */
    float nx[CRM_LANES], ny[CRM_LANES];  /* from b to a */
    float separation[CRM_LANES], per_r[CRM_LANES];
    float share_a[CRM_LANES], share_b[CRM_LANES];
    float normal_impulse[CRM_LANES], tangent_impulse[CRM_LANES];
    float friction[CRM_LANES];
    float moment[CRM_LANES];          /* the reduced mass times the two radii, for the virial */
    float threshold[CRM_LANES];       /* a squared approach speed above this is an impact */
    float x[CRM_LANES], y[CRM_LANES]; /* a's origin less b's */
    float reach[CRM_LANES];           /* the two radii, less `offset` */
    float offset[CRM_LANES];          /* see crm_cached_contact */
} crm_block;

/* Beside each block, where a material resists rolling. */
typedef struct crm_roll_block {
    float lever_a[CRM_LANES], lever_b[CRM_LANES]; /* the smaller radius over each one's own */
    float resistance[CRM_LANES], impulse[CRM_LANES];
} crm_roll_block;

typedef enum crm_pass {
    CRM_PASS_MEASURE, /* finds normals, separations and the rows that are about to hit */
    CRM_PASS_PREPARE, /* completes the new rows */
    CRM_PASS_START,   /* measures rows, and takes their forces out of `before` */
    CRM_PASS_SOFT,    /* one iteration as damped springs, speculative across gaps */
    CRM_PASS_RELAX,   /* measures rows, then one rigid iteration of the loaded ones */
    CRM_PASS_CORRECT, /* one iteration of position correction, into `shift` */
    CRM_PASS_ABSORB   /* takes `shift` into the offsets and separations */
} crm_pass;

/* The extremes over the rows measured, each over the row's smaller radius. */
typedef struct crm_extremes {
    float speed_squared, impulse, overlap, offset;
    float sinking;           /* overlap times the speed at which it deepens */
    float virial[CRM_LANES]; /* no extreme, but a sum by lane, which all kernels round alike */
} crm_extremes;

typedef struct crm_iteration {
    crm_pass pass;
    crm_block *blocks;
    crm_roll_block *rolls; /* or NULL */
    uint8_t *closing;      /* by block: a bit for each row that has an impact coming */
    crm_f4 *velocity, *before, *place, *shift;
    const crm_traits *traits;
    float h, per_h, per_inertia;
    float grip;                                 /* the impulse that takes away a unit of slip */
    float slop;                                 /* radii of new overlap that springs may take */
    float ahead;                                /* the longest that the next substep can be */
    float up[2];                                /* against gravity, or 0 */
    float warm;                                 /* scales the last substep's impulses */
    float compliance;                           /* how far a spring sinks, over its impulse */
    float bias_rate, mass_scale, impulse_scale; /* of the springs */
} crm_iteration;

typedef void crm_row_kernel(const crm_iteration *iteration, size_t first, size_t end,
                            crm_extremes *extremes);

crm_row_kernel crm_rows_scalar, crm_rows_baseline, crm_rows_avx2;

#endif
