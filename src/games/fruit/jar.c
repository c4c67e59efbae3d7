/* Questions about the jar, which the rules, the autopilot and the drawing share. */
#include "games/fruit/fruit.h"

#include <carom/query.h>

double crm_jar_fit(const crm_jar *jar, double x) {
    const double clearance = crm_varieties[jar->in_hand].r + 1;
    return crm_within(x, CRM_JAR_LEFT + clearance, CRM_JAR_RIGHT - clearance);
}

static int32_t place_of(const crm_jar *jar, carom_id id) {
    for (int32_t i = 0; i < jar->fruit_count; i++) {
        if (jar->fruit[i].id == id) {
            return i;
        }
    }
    return CAROM_NONE;
}

carom_vec crm_jar_landing(const crm_jar *jar, double x, const crm_fruit **touched) {
    const carom_found *found = NULL;
    (void)carom_world_cast_circle(jar->game.world, x, CRM_DROP_Y, crm_varieties[jar->in_hand].r, 0,
                                  CRM_ORCHARD_HEIGHT, NULL, &found);
    const int32_t place = found == NULL ? CAROM_NONE : place_of(jar, found->circle);
    *touched = place == CAROM_NONE ? NULL : &jar->fruit[place];
    return (carom_vec){x, CRM_DROP_Y + (found == NULL ? 0 : found->distance)};
}

/* A sine of this many turns, near enough, from parabolas: libm's differs between platforms. */
static double wave(double turns) {
    const double part = 2 * (turns - floor(turns)) - 1;
    return 4 * part * (fabs(part) - 1);
}

carom_vec crm_jar_sway(const crm_jar *jar, double tick) {
    const double share = crm_within((tick - (double)jar->shaken) / CRM_SHAKE_TICKS, 0, 1);
    const double strength = 4 * share * (1 - share);
    return (carom_vec){24 * strength * wave(3 * share), 14 * strength * wave(5 * share)};
}
