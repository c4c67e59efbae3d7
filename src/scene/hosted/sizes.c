#include "scene/hosted/sizes.h"

#include <carom/table.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    RANK_MEASURE = 1, /* Area or Feret, which for a shape that is not round give different radii */
    RANK_DIAM,
    RANK_DIAMETER,
    RANK_RADIUS
};

static bool is_small_letter(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_letter(char letter) {
    return is_small_letter((char)(letter | ' '));
}

/* Whether one of the title's words begins so, or with `whole` is so: filled_area, ConvexArea. */
static bool has_word(const char *title, const char *word, bool whole) {
    for (const char *at = title; (at = strcasestr(at, word)); at++) {
        bool begins = at == title || !is_letter(at[-1]) || !is_small_letter(*at);
        if (begins && !(whole && is_small_letter(at[strlen(word)]))) {
            return true;
        }
    }
    return false;
}

static int32_t meaning_of(const char *title) {
    if (strcasestr(title, "radius")) {
        return CAROM_SIZE_RADIUS;
    }
    if (strcasestr(title, "diameter") || strcasestr(title, "feret") ||
        has_word(title, "diam", false)) {
        return CAROM_SIZE_DIAMETER;
    }
    return has_word(title, "area", true) ? CAROM_SIZE_AREA : CAROM_SIZE_RADIUS;
}

int crm_rank_size_title(const char *title, int32_t size_is) {
    int rank = 0;
    if (strcmp(title, "r") == 0 || strcmp(title, "radius") == 0) {
        rank = RANK_RADIUS;
    } else if (strncmp(title, "diam", strlen("diam")) == 0) {
        rank = strcmp(title, "diameter") == 0 ? RANK_DIAMETER : RANK_DIAM;
    } else if (strcmp(title, "area") == 0 || strcmp(title, "feret") == 0) {
        rank = RANK_MEASURE;
    }
    return rank && meaning_of(title) == size_is ? rank + RANK_RADIUS : rank;
}

/* A title that the caller chose may still have its unit. */
static bool is_plain_diameter(const char *title) {
    size_t length = strlen("diameter");
    return strncasecmp(title, "diameter", length) == 0 &&
           strchr("([", title[length + strspn(title + length, " ")]);
}

carom_status crm_settle_size(int32_t *size_is, const crm_heading *heading, double r_scale,
                             carom_message *message) {
    if (*size_is != CAROM_SIZE_BY_NAME) {
        return CAROM_OK;
    }
    *size_is = meaning_of(heading->title);
    if (r_scale == 1 || *size_is == CAROM_SIZE_RADIUS || is_plain_diameter(heading->title)) {
        return CAROM_OK;
    }
    const char *noun = *size_is == CAROM_SIZE_AREA ? "area" : "diameter";
    return crm_report(message, CAROM_ERROR_FORMAT,
                      "\"%.60s\" holds %ss by its name, but the scale may already allow for that; "
                      "say which with --size-is %s or --size-is radius (size_is in a scene)",
                      heading->title, noun, noun);
}

bool crm_size_unit_fits(int32_t size_is, const char *unit, const char *of_places) {
    size_t length = strlen(of_places);
    if (strncmp(unit, of_places, length) != 0) {
        return false;
    }
    const char *power = unit + length;
    return !*power ||
           (size_is == CAROM_SIZE_AREA && (strcmp(power, "2") == 0 || strcmp(power, "^2") == 0 ||
                                           strcmp(power, "\xc2\xb2") == 0));
}

double crm_radius_from(int32_t size_is, double size) {
    return size_is == CAROM_SIZE_AREA       ? sqrt(size / M_PI)
           : size_is == CAROM_SIZE_DIAMETER ? size / 2
                                            : size;
}
