/* The eleven fruits, from the smallest, and their portraits. */
#ifndef CRM_GAMES_FRUIT_VARIETIES_H
#define CRM_GAMES_FRUIT_VARIETIES_H

#include <carom/draw.h>

enum {
    CRM_CHERRY,
    CRM_STRAWBERRY,
    CRM_PLUM,
    CRM_LEMON,
    CRM_ORANGE,
    CRM_APPLE,
    CRM_PEAR,
    CRM_PEACH,
    CRM_PINEAPPLE,
    CRM_MELON,
    CRM_WATERMELON,
    CRM_VARIETIES
};

typedef struct crm_variety {
    const char *name;
    double r;
    carom_color color, shade;
} crm_variety;

extern const crm_variety crm_varieties[CRM_VARIETIES];

typedef enum crm_face {
    CRM_FACE_CONTENT,
    CRM_FACE_BLINKING,
    CRM_FACE_GLAD,
    CRM_FACE_ALARMED
} crm_face;

/* Its skin, stalk and face turn by `angle`; the light on it does not. */
void crm_draw_variety(carom_drawing *drawing, int32_t variety, carom_vec at, double r, double angle,
                      crm_face face);
/* From `from`, as long as `length`, in the direction of `angle`. */
void crm_draw_leaf(carom_drawing *drawing, carom_vec from, double length, double angle,
                   carom_color color);

#endif
