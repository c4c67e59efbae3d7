/* A dual active-set method (Goldfarb and Idnani, 1983): it takes in the most violated plane until
 * none is. */
#include "step/continuous/contacts/projection.h"

enum {
    MOST_EXCHANGES = 64 /* each gets strictly further from the first point, so few are needed */
};

static double violation(const crm_half_plane *plane, vec at) {
    return plane->least - vec_dot(plane->normal, at);
}

static bool meet_both(const crm_half_plane *planes, size_t first, size_t second, vec from,
                      crm_projection *corner) {
    vec a = planes[first].normal, b = planes[second].normal;
    double sine = vec_cross(a, b);
    if (sine == 0) {
        return false;
    }
    vec way = vec_scale(vec_sub(vec_scale(vec_left(a), violation(&planes[second], from)),
                                vec_scale(vec_left(b), violation(&planes[first], from))),
                        1 / sine);
    *corner = (crm_projection){vec_add(from, way),
                               2,
                               {first, second},
                               {vec_cross(way, b) / sine, vec_cross(a, way) / sine}};
    return corner->weights[0] >= 0 && corner->weights[1] >= 0;
}

static bool keeps(const crm_half_plane *planes, const crm_projection *old, vec at,
                  double tolerance) {
    for (int i = 0; i < old->count; i++) {
        if (violation(&planes[old->planes[i]], at) > tolerance) {
            return false;
        }
    }
    return true;
}

static bool take_in(const crm_half_plane *planes, size_t added, vec from, double tolerance,
                    crm_projection *nearest) {
    double weight = violation(&planes[added], from);
    if (nearest->count == 0) {
        nearest->at = vec_step(from, planes[added].normal, weight);
        nearest->count = 1;
        nearest->planes[0] = added;
        nearest->weights[0] = weight;
        return true;
    }
    crm_projection next = {vec_step(from, planes[added].normal, weight), 1, {added}, {weight}};
    bool found = weight >= 0 && keeps(planes, nearest, next.at, tolerance);
    for (int i = 0; !found && i < nearest->count; i++) {
        found = meet_both(planes, added, nearest->planes[i], from, &next) &&
                (nearest->count == 1 ||
                 violation(&planes[nearest->planes[1 - i]], next.at) <= tolerance);
    }
    *nearest = found ? next : *nearest;
    return found;
}

bool crm_project(const crm_half_plane *planes, size_t count, vec from, double tolerance,
                 crm_projection *nearest) {
    nearest->at = from;
    nearest->count = 0;
    for (int exchange = 0; exchange < MOST_EXCHANGES; exchange++) {
        size_t worst = count;
        double most = exchange ? tolerance : 0;
        for (size_t i = 0; i < count; i++) {
            double by = violation(&planes[i], nearest->at);
            worst = by > most ? i : worst;
            most = greater(by, most);
        }
        if (worst == count) {
            return true;
        }
        if (!take_in(planes, worst, from, tolerance, nearest)) {
            return false;
        }
    }
    return true;
}
