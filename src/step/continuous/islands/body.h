/* A circle while its island is run, and what is near it. */
#ifndef CRM_ISLANDS_BODY_H
#define CRM_ISLANDS_BODY_H

#include "step/continuous/events/probe.h"
#include "step/dynamics/phase.h"

#define CRM_NOBODY UINT32_MAX

typedef enum crm_regime {
    CRM_FLYING,  /* on a parabola */
    CRM_SLIDING, /* supported by fixtures alone, and solved by itself in doubles */
    CRM_PILED,   /* in contact with circles, and solved with them in floats */
    CRM_GONE
} crm_regime;

/* All that predicting an impact reads of a neighbour. A supported body's holds for one substep. */
typedef struct crm_trajectory {
    crm_flight flight;
    double since;
    double r; /* less its growth since the step's start */
} crm_trajectory;

/* One body's stretch of an array that all share. */
typedef struct crm_span {
    uint32_t first, count, room;
} crm_span;

/* Two bodies whose skins touch, the lower rank first. `a` is CRM_NOBODY once they no longer do. */
typedef struct crm_body_pair {
    uint32_t a, b;
    uint32_t row;    /* in the solver, or CRM_NOBODY */
    uint32_t sensed; /* 1 while they sense each other */
} crm_body_pair;

typedef struct crm_neighbour {
    uint32_t other, pair;
} crm_neighbour;

/* How a body lies to a part, and how the part moves there. */
typedef struct crm_touch {
    vec normal, surface;
    double gap; /* infinite beside a rail's span */
} crm_touch;

/* A fixture's part within a body's skin. A sensor's first part stands for all of it. */
typedef struct crm_near_part {
    const crm_part *part;
    uint32_t mover; /* among the island's, or CRM_NOBODY */
    bool sensor, sensed;
    bool simple;     /* solid from all sides, no body can move it, and nothing resists rolling */
    bool passing;    /* the whole fixture lets the body through until it is clear */
    bool touching;   /* it is a contact */
    bool struck;     /* a hit on it was reported in this substep */
    bool acted;      /* its `then` has had its turn in this substep */
    bool landed;     /* it stopped the body in this substep */
    crm_touch touch; /* of a supported body, as last measured */
    double normal, tangent, rolling; /* the contact's forces, over the body's mass */
    double offset;                   /* overlap that is corrected by position alone */
} crm_near_part;

typedef struct crm_body {
    uint8_t regime;
    bool by_fixtures; /* it is in the solver's list of that name */
    bool stale;       /* its trajectory is newer than the solver's floats */
    bool renewed;     /* it has left its first skin, and is filed in the island's grid */
    bool travelled;   /* it has been through a portal in this step */
    uint32_t version; /* rises when its trajectory changes */
    uint32_t read_in; /* the solver's `reading` when its trajectory was taken from the floats */
    uint32_t rank, slot;
    uint16_t material, kind;
    crm_span neighbours, parts;
    uint32_t passing;     /* how many of its parts are */
    uint32_t mark;        /* for passes that must meet each body once */
    uint32_t member;      /* its place among those whose impacts are being solved */
    uint32_t last_action; /* among the island's; check it against the action's body */
    uint32_t rival;       /* 1 + the one body that it may meet, or 0, or CRM_NOBODY for several */
    crm_turns image;      /* these two are what it has gained on its circle's */
    double angle;
    double mass, rim; /* rim: its spin times its radius */
    vec centre;       /* its own centre stays within `skin` of this */
    double skin;
    double last_impact;
    double arrived;        /* from its last portal */
    double losses;         /* in the present run of impacts: see CRM_COLLAPSE */
    vec pull;              /* its acceleration apart from contacts, drag and a floor */
    double characteristic; /* its squared characteristic speed, once it is supported */

    double stride; /* how long a path its next skin may cover */
    double extent; /* it has stayed this near the centre of its first skin */
    uint32_t handle;
    uint32_t reborn; /* its place among the island's merged circles, or CRM_NOBODY */
    /* The acceleration that fixtures last gave it, and its rim. */
    vec held;
    double held_rim;
    vec support; /* the normal of the one surface that it slides on, or 0 */
} crm_body;

/* The rest of a body, in a world that has media. */
typedef struct crm_body_medium {
    crm_medium medium;
    const carom_zone *zone;
    crm_phase phase;  /* of a supported body, only `a` counts */
    double phase_end; /* infinity if the phase outlasts the step */
    vec roll;
    double growth;
    double r;        /* that its mass and rim are for */
    double listed_r; /* that its skin is for */
} crm_body_medium;

static inline crm_turns crm_add_turns(crm_turns a, crm_turns b) {
    return (crm_turns){(int32_t)((uint32_t)a.x + (uint32_t)b.x),
                       (int32_t)((uint32_t)a.y + (uint32_t)b.y)};
}

static inline bool crm_is_supported(const crm_body *body) {
    return body->regime == CRM_SLIDING || body->regime == CRM_PILED;
}

#endif
