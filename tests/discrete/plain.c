#include "discrete/plain.h"

#include "base/maths.h"
#include "support/check.h"

#include <stdlib.h>

typedef struct couple {
    double priority, smaller;
    size_t a, b;
} couple;

plain_world plain_copy(const carom_world *world) {
    const crm_circles *all = &world->state.circles;
    plain_world plain = {.circles = calloc(all->count, sizeof(crm_circle)),
                         .ids = calloc(all->count, sizeof(carom_id))};
    for (size_t rank = 0; rank < all->ids.count; rank++) {
        if (all->slots.items[rank] != CRM_NO_SLOT) {
            plain.ids[plain.count] = all->ids.items[rank];
            plain.circles[plain.count++] = crm_circles_get(all, all->slots.items[rank]);
        }
    }
    return plain;
}

void plain_free(plain_world *plain) {
    free(plain->circles);
    free(plain->ids);
}

static double restitution_of(const crm_state *rules, const crm_circle *circle) {
    return rules->materials.items[circle->extras.material].restitution;
}

/* False if the circle is lost. */
static bool keep_in(plain_world *plain, const int32_t *sides, double min, double max, double r,
                    double restitution, double *at, double *v) {
    if (sides[0] == CAROM_BOUND_WALL && *at - r < min) {
        plain->hits += *v < 0;
        *at = min + r;
        *v = fabs(*v) * restitution;
    }
    if (sides[1] == CAROM_BOUND_WALL && *at + r > max) {
        plain->hits += *v > 0;
        *at = max - r;
        *v = -fabs(*v) * restitution;
    }
    return !(sides[0] == CAROM_BOUND_OPEN && *at + r < min) &&
           !(sides[1] == CAROM_BOUND_OPEN && *at - r > max);
}

/* A circle that is gone has a radius of 0 until the step ends. */
static void move(plain_world *plain, const crm_state *rules, crm_circle *circle) {
    const carom_settings *s = &rules->settings;
    /* Adding nothing would still turn -0 into 0. */
    if (!vec_is_zero(s->gravity) || s->drag > 0) {
        circle->v = vec_step(circle->v, vec_scale(s->gravity, circle->gravity_scale), s->dt);
    }
    circle->v = vec_scale(circle->v, crm_exp(-s->drag * s->dt));
    circle->at = crm_wrap_counting(s, vec_step(circle->at, circle->v, s->dt), &circle->image);
    double e = restitution_of(rules, circle);
    bool across =
        keep_in(plain, s->sides, s->min.x, s->max.x, circle->r, e, &circle->at.x, &circle->v.x);
    bool up =
        keep_in(plain, s->sides + 2, s->min.y, s->max.y, circle->r, e, &circle->at.y, &circle->v.y);
    circle->r = across && up ? circle->r : 0;
}

static bool touch(vec period, const crm_circle *a, const crm_circle *b) {
    vec d = vec_nearest_image(vec_sub(a->at, b->at), period);
    return d.x * d.x + d.y * d.y <= (a->r + b->r) * (a->r + b->r) && a->r > 0 && b->r > 0;
}

static size_t find_couples(const plain_world *plain, const crm_state *rules, int32_t action,
                           couple **couples) {
    vec period = crm_period(&rules->settings);
    size_t count = 0;
    *couples = calloc(1, sizeof **couples);
    for (size_t i = 0; i < plain->count; i++) {
        for (size_t j = i + 1; j < plain->count; j++) {
            const crm_circle *a = &plain->circles[i];
            const crm_circle *b = &plain->circles[j];
            if (!touch(period, a, b) || crm_touch_action(rules, a, b) != action) {
                continue;
            }
            double old = rules->settings.merge_order == CAROM_ORDER_GAIN ? greater(a->r, b->r) : 0;
            double smaller = crm_preset_radius(rules, a->extras.kind, b->extras.kind) > 0
                                 ? 0
                                 : lesser(a->r, b->r);
            (*couples)[count++] = (couple){crm_merged(rules, a, b).r - old, smaller, i, j};
            if ((count & (count - 1)) == 0) {
                couple *more = realloc(*couples, 2 * count * sizeof *more);
                assert_non_null(more);
                *couples = more;
            }
        }
    }
    return count;
}

static int most_wanted_first(const void *left, const void *right) {
    const couple *p = left;
    const couple *q = right;
    if (p->priority != q->priority) {
        return p->priority > q->priority ? -1 : 1;
    }
    if (p->smaller != q->smaller) {
        return p->smaller > q->smaller ? -1 : 1;
    }
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

/* `merged_in` has the last round that each circle took part in. */
static bool merge_round(plain_world *plain, const crm_state *rules, int *merged_in, int round) {
    couple *couples = NULL;
    size_t count = find_couples(plain, rules, CAROM_TOUCH_MERGE, &couples);
    qsort(couples, count, sizeof *couples, most_wanted_first);
    for (const couple *next = couples; next < couples + count; next++) {
        if (merged_in[next->a] != round && merged_in[next->b] != round) {
            crm_circle *a = &plain->circles[next->a];
            crm_circle *b = &plain->circles[next->b];
            crm_circle merged = crm_merged(rules, a, b);
            a->r = b->r = 0;
            *(merged.rank == a->rank ? a : b) = merged;
            merged_in[next->a] = merged_in[next->b] = round;
            plain->merges++;
        }
    }
    free(couples);
    return count > 0;
}

static void bounce(plain_world *plain, const crm_state *rules, crm_circle *a, crm_circle *b) {
    crm_meeting meeting = crm_meet(&rules->settings, a, b);
    double share_a = b->mass / (a->mass + b->mass);
    double share_b = a->mass / (a->mass + b->mass);
    if (meeting.speed > 0) {
        double change =
            meeting.speed * (1 + lesser(restitution_of(rules, a), restitution_of(rules, b)));
        a->v = vec_step(a->v, meeting.normal, change * share_a);
        b->v = vec_step(b->v, meeting.normal, -change * share_b);
        plain->hits++;
    }
    double depth = greater(a->r + b->r - meeting.distance, 0);
    a->at = crm_wrap_counting(&rules->settings, vec_step(a->at, meeting.normal, depth * share_a),
                              &a->image);
    b->at = crm_wrap_counting(&rules->settings, vec_step(b->at, meeting.normal, -depth * share_b),
                              &b->image);
}

void plain_step(plain_world *plain, const crm_state *rules) {
    crm_circle *circles = plain->circles;
    for (size_t i = 0; i < plain->count; i++) {
        move(plain, rules, &circles[i]);
    }
    couple *bouncing = NULL;
    size_t bounces = find_couples(plain, rules, CAROM_TOUCH_BOUNCE, &bouncing);
    int *merged_in = calloc(plain->count + 1, sizeof *merged_in);
    for (int round = 1; merge_round(plain, rules, merged_in, round) && rules->settings.cascade;) {
        round++;
    }
    for (const couple *next = bouncing; next < bouncing + bounces; next++) {
        if (!merged_in[next->a] && !merged_in[next->b] &&
            touch(crm_period(&rules->settings), &circles[next->a], &circles[next->b])) {
            bounce(plain, rules, &circles[next->a], &circles[next->b]);
        }
    }
    free(bouncing);
    free(merged_in);
    size_t kept = 0;
    for (size_t i = 0; i < plain->count; i++) {
        circles[kept] = circles[i];
        plain->ids[kept] = plain->ids[i];
        kept += circles[i].r > 0;
    }
    plain->count = kept;
}

void assert_same_as_plain(const carom_world *world, const plain_world *plain) {
    const crm_circles *all = &world->state.circles;
    assert_int_equal(all->count, plain->count);
    assert_int_equal(world->state.counts.hits, plain->hits);
    assert_int_equal(world->state.counts.merges, plain->merges);
    for (size_t i = 0; i < plain->count; i++) {
        uint32_t slot = crm_circles_find(all, plain->ids[i]);
        assert_int_not_equal(slot, CRM_NO_SLOT);
        crm_circle circle = crm_circles_get(all, slot);
        circle.rank = plain->circles[i].rank;
        assert_memory_equal(&circle, &plain->circles[i], sizeof circle);
    }
}
