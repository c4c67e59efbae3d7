#include "scene/svg/transform.h"

#include "base/maths.h"
#include "scene/svg/values.h"

vec crm_svg_turn(double degrees) {
    double quarters = rint(fmod(degrees, 360) / 90);
    vec turn = crm_turn((fmod(degrees, 360) - 90 * quarters) / 180 * CRM_PI);
    for (int i = 0; i < (int)quarters + 4; i++) {
        turn = vec_left(turn);
    }
    return turn;
}

/* From the nearest axis, each pass adds the sine of what is left, and so cubes the error. */
double crm_svg_degrees(vec direction) {
    double length = vec_length(direction);
    if (!(length > 0 && isfinite(length))) {
        return 0;
    }
    double side = direction.y < 0 ? -1 : 1;
    double degrees = fabs(direction.y) > fabs(direction.x) ? 90 * side
                     : direction.x < 0                     ? 180 * side
                                                           : 0;
    for (int pass = 0; pass < 4; pass++) {
        degrees += vec_cross(crm_svg_turn(degrees), direction) / length * (180 / CRM_PI);
    }
    return degrees;
}

typedef enum action {
    MATRIX,
    TRANSLATE,
    SCALE,
    ROTATE,
    SKEW
} action;

static const struct function {
    const char *name;
    /* One letter for each argument: a number, an angle, or a length along x or y. */
    const char *arguments;
    action action;
    int least;
    char axis; /* the one that it is kept to, if any */
} FUNCTIONS[] = {
    {"matrix", "nnnnnn", MATRIX, 6},
    {"translateX", "x", TRANSLATE, 1, 'x'},
    {"translateY", "y", TRANSLATE, 1, 'y'},
    {"translate", "xy", TRANSLATE, 1},
    {"scaleX", "n", SCALE, 1, 'x'},
    {"scaleY", "n", SCALE, 1, 'y'},
    {"scale", "nn", SCALE, 1},
    {"rotate", "axy", ROTATE, 1},
    {"skewX", "a", SKEW, 1, 'x'},
    {"skewY", "a", SKEW, 1, 'y'},
    {"skew", "aa", SKEW, 1},
};

static double tangent(double degrees) {
    vec turn = crm_svg_turn(degrees);
    return turn.y / turn.x;
}

/* Arguments that were not given are 0. */
static crm_affine map_of(const struct function *function, const double *given, int count) {
    vec pair = function->axis == 'y' ? (vec){0, given[0]} : (vec){given[0], given[1]};
    switch (function->action) {
    case MATRIX:
        return (crm_affine){pair, {given[2], given[3]}, {given[4], given[5]}};
    case TRANSLATE:
        return crm_affine_shift(pair);
    case SCALE:
        return (crm_affine){{function->axis == 'y' ? 1 : given[0], 0},
                            {0, function->axis == 'x' ? 1 : given[count - 1]}};
    case ROTATE: {
        vec turn = crm_svg_turn(given[0]);
        vec centre = {given[1], given[2]};
        return (crm_affine){turn, vec_left(turn), vec_sub(centre, vec_turn(centre, turn))};
    }
    default:
        return (crm_affine){{1, tangent(pair.y)}, {tangent(pair.x), 1}};
    }
}

static bool take_argument(const char **text, char sort, vec viewport, double em, double *value) {
    switch (sort) {
    case 'n':
        return crm_svg_take_number(text, value);
    case 'a':
        return crm_svg_take_angle(text, value);
    default:
        return sort && crm_svg_take_length(text, sort == 'x' ? viewport.x : viewport.y, em, value);
    }
}

static bool take_function(const char **text, vec viewport, double em, crm_affine *map) {
    const struct function *function = FUNCTIONS;
    while (!crm_svg_take(text, function->name)) {
        if (++function == FUNCTIONS + sizeof FUNCTIONS / sizeof *FUNCTIONS) {
            return false;
        }
    }
    if (!crm_svg_take(text, "(")) {
        return false;
    }
    double given[7] = {0};
    int count = 0;
    for (; take_argument(text, function->arguments[count], viewport, em, &given[count]); count++) {
        crm_svg_skip_comma(text);
    }
    if (count < function->least || (function->action == ROTATE && count == 2)) {
        return false;
    }
    *map = crm_affine_join(*map, map_of(function, given, count));
    return crm_svg_take(text, ")");
}

bool crm_svg_read_transform(const char *text, vec viewport, double em, crm_affine *map) {
    *map = crm_affine_shift((vec){0, 0});
    if (crm_svg_is(text, "none")) {
        return true;
    }
    for (; *text; crm_svg_skip_comma(&text)) {
        if (!take_function(&text, viewport, em, map)) {
            return false;
        }
    }
    return true;
}

bool crm_svg_read_origin(const char *text, vec viewport, double em, vec *origin) {
    *origin = vec_scale(viewport, 0.5);
    double depth = 0;
    for (int i = 0; i < 2 && crm_svg_skip(&text); i++) {
        if (crm_svg_take(&text, "left")) {
            origin->x = 0;
        } else if (crm_svg_take(&text, "right")) {
            origin->x = viewport.x;
        } else if (crm_svg_take(&text, "top")) {
            origin->y = 0;
        } else if (crm_svg_take(&text, "bottom")) {
            origin->y = viewport.y;
        } else if (!crm_svg_take(&text, "center") &&
                   !take_argument(&text, "xy"[i], viewport, em, i ? &origin->y : &origin->x)) {
            return false;
        }
    }
    crm_svg_take_length(&text, 0, em, &depth);
    return !crm_svg_skip(&text);
}

bool crm_svg_read_view_box(const char *text, vec *corner, vec *size) {
    double *const parts[] = {&corner->x, &corner->y, &size->x, &size->y};
    for (int i = 0; i < 4; i++) {
        if (!crm_svg_take_number(&text, parts[i])) {
            return false;
        }
        crm_svg_skip_comma(&text);
    }
    return !*text && size->x >= 0 && size->y >= 0;
}

/* The share of the spare room that goes before the box. */
static bool take_alignment(const char **text, const char *axis, double *share) {
    if (!crm_svg_take(text, axis)) {
        return false;
    }
    *share = crm_svg_take(text, "Min") ? 0 : crm_svg_take(text, "Mid") ? 0.5 : 1;
    return *share < 1 || crm_svg_take(text, "Max");
}

bool crm_svg_fit(const char *aspect, vec corner, vec size, vec viewport, crm_affine *map) {
    const char *text = aspect && *aspect ? aspect : "xMidYMid";
    vec scale = {viewport.x / size.x, viewport.y / size.y};
    vec share = {0, 0};
    crm_svg_take(&text, "defer");
    bool stretches = crm_svg_take(&text, "none");
    if (!stretches &&
        !(take_alignment(&text, "x", &share.x) && take_alignment(&text, "Y", &share.y))) {
        return false;
    }
    bool slices = !crm_svg_take(&text, "meet") && crm_svg_take(&text, "slice");
    if (!stretches) {
        scale.x = scale.y = slices ? greater(scale.x, scale.y) : lesser(scale.x, scale.y);
    }
    *map = (crm_affine){{scale.x, 0},
                        {0, scale.y},
                        {share.x * (viewport.x - size.x * scale.x) - corner.x * scale.x,
                         share.y * (viewport.y - size.y * scale.y) - corner.y * scale.y}};
    return !*text;
}
