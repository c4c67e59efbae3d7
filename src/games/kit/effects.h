/* Trails, sparks and rising figures. They are only to look at: no rule reads them. */
#ifndef CRM_GAMES_KIT_EFFECTS_H
#define CRM_GAMES_KIT_EFFECTS_H

#include "games/kit/kit.h"

enum {
    CRM_TRAIL_POINTS = 12,
    CRM_MAX_BURSTS = 24
};

/* Where a ball was in the last few ticks, the latest first. */
typedef struct crm_ball_trail {
    carom_vec points[CRM_TRAIL_POINTS];
    int32_t count;
} crm_ball_trail;

void crm_trail_extend(crm_ball_trail *trail, carom_vec at);
/* Where to draw the ball, between the last two ticks. */
carom_vec crm_trail_head(const crm_ball_trail *trail, double blend);
void crm_trail_draw(const crm_ball_trail *trail, carom_drawing *drawing, double blend, double r,
                    carom_color color);

typedef struct crm_burst {
    carom_vec at;
    double reach; /* of the ring and the sparks; 0: none */
    carom_color color;
    int64_t tick;
    int64_t points; /* shown rising; 0: none */
} crm_burst;

/* A new burst takes the place of the oldest. */
typedef struct crm_bursts {
    crm_burst items[CRM_MAX_BURSTS];
    int32_t next;
} crm_bursts;

void crm_bursts_add(crm_bursts *bursts, crm_burst burst);
/* `now` is in ticks. Figures rise towards -y, or towards +y if `text_size` is negative, and keep
 * between the x of `left` and `right`. */
void crm_bursts_draw(const crm_bursts *bursts, carom_drawing *drawing, double now, double text_size,
                     double left, double right);

/* A whole number with commas between the thousands. */
void crm_write_number(char *text, size_t size, int64_t number);

#endif
