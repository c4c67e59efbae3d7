#include "draw/list.h"

carom_color carom_color_fade(carom_color color, double opacity) {
    uint32_t alpha = (uint32_t)(255 * crm_opacity(color) * clamp(opacity, 0, 1) + 0.5);
    return (255 - alpha) << 24 | (color & ~CAROM_CLEAR);
}

carom_color carom_color_mix(carom_color a, carom_color b, double share) {
    double of_b = clamp(share, 0, 1);
    carom_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double channel = (a >> shift & 255) * (1 - of_b) + (b >> shift & 255) * of_b;
        mixed |= (uint32_t)(channel + 0.5) << shift;
    }
    return mixed;
}
