#include "film/foam.h"

#include <string.h>

#include "base/maths.h"

static crm_arc arc_at(const crm_foam *foam, int spoke) {
    return crm_arc_of(vec_length(spoke_chord(foam, spoke)), foam->spokes[spoke].sag);
}

/* The direction in which a film leaves its vertex. */
static vec tangent_at(const crm_foam *foam, int spoke) {
    crm_arc arc = arc_at(foam, spoke);
    return vec_unturn(vec_scale(spoke_chord(foam, spoke), 1 / arc.chord), arc.slant);
}

/* The next spoke along the border of the same cell. */
static int onward(const crm_foam *foam, int spoke) {
    return spoke_before(foam->spokes[spoke].twin);
}

static void link_spokes(crm_foam *foam, int a, int b, double sag) {
    foam->spokes[a].twin = b;
    foam->spokes[b].twin = a;
    foam->spokes[a].sag = sag;
    foam->spokes[b].sag = -sag;
}

static void put_spoke(crm_foam *foam, int place, crm_spoke spoke) {
    foam->spokes[place] = spoke;
    foam->spokes[spoke.twin].twin = place;
}

void crm_foam_start(crm_foam *foam, const int cells[3]) {
    *foam = (crm_foam){.vertex_count = 4};
    for (int i = 0; i < 3; i++) {
        int rim = 3 * (i + 1), next_rim = 3 * ((i + 1) % 3 + 1);
        foam->at[i + 1] = vec_scale((vec){sin(-2 * CRM_PI * i / 3), cos(2 * CRM_PI * i / 3)}, 0.7);
        link_spokes(foam, i, rim, 0);
        link_spokes(foam, rim + 2, next_rim + 1, 0.6);
        foam->spokes[i].cell = foam->spokes[rim + 2].cell = foam->spokes[next_rim].cell = cells[i];
        foam->spokes[rim + 1].cell = CRM_OUTSIDE;
        foam->pressure[cells[i]] = 1.5;
    }
}

void crm_foam_areas(const crm_foam *foam, double *areas) {
    memset(areas, 0, (CRM_OUTSIDE + 1) * sizeof *areas);
    for (int s = 0; s < 3 * foam->vertex_count; s++) {
        if (s < foam->spokes[s].twin) {
            double swept =
                vec_cross(foam->at[s / 3], spoke_chord(foam, s)) / 2 + arc_at(foam, s).bulge;
            areas[foam->spokes[s].cell] += swept;
            areas[spoke_neighbour(foam, s)] -= swept;
        }
    }
}

/* Whether the cell on a spoke's left borders `other`. */
static bool borders(const crm_foam *foam, int spoke, int other) {
    int s = spoke;
    do {
        if (spoke_neighbour(foam, s) == other) {
            return true;
        }
        s = onward(foam, s);
    } while (s != spoke);
    return false;
}

bool crm_foam_flip(crm_foam *foam, int spoke, double length) {
    int twin = foam->spokes[spoke].twin;
    int ring[4] = {spoke_after(spoke), spoke_before(spoke), spoke_after(twin), spoke_before(twin)};
    crm_spoke old[4];
    for (int i = 0; i < 4; i++) {
        old[i] = foam->spokes[ring[i]];
    }
    if (borders(foam, ring[0], old[2].cell)) {
        return false;
    }
    vec apart = vec_sub(vec_add(tangent_at(foam, ring[0]), tangent_at(foam, ring[3])),
                        vec_add(tangent_at(foam, ring[1]), tangent_at(foam, ring[2])));
    vec middle = vec_step(foam->at[spoke / 3], spoke_chord(foam, spoke), 0.5);
    double half = length / (2 * vec_length(apart));
    foam->at[spoke / 3] = vec_step(middle, apart, half);
    foam->at[twin / 3] = vec_step(middle, apart, -half);
    for (int i = 0; i < 4; i++) {
        put_spoke(foam, ring[(i + 1) % 4], old[i]);
    }
    link_spokes(foam, spoke, twin, 0);
    foam->spokes[spoke].cell = old[2].cell;
    foam->spokes[twin].cell = old[0].cell;
    return true;
}

/* Makes one film of the two that would be left at a spoke's vertex, and keeps the areas. */
static void bypass(crm_foam *foam, int spoke) {
    int a = spoke_after(spoke), b = spoke_before(spoke);
    vec to_a = spoke_chord(foam, a), to_b = spoke_chord(foam, b);
    double bulge = arc_at(foam, b).bulge - arc_at(foam, a).bulge + vec_cross(to_b, to_a) / 2;
    link_spokes(foam, foam->spokes[a].twin, foam->spokes[b].twin,
                crm_arc_sag_for(vec_length(vec_sub(to_b, to_a)), bulge));
}

static void drop_vertex(crm_foam *foam, int vertex) {
    int last = --foam->vertex_count;
    if (vertex == last) {
        return;
    }
    foam->at[vertex] = foam->at[last];
    for (int i = 0; i < 3; i++) {
        put_spoke(foam, 3 * vertex + i, foam->spokes[3 * last + i]);
    }
}

bool crm_foam_burst(crm_foam *foam, int spoke) {
    int twin = foam->spokes[spoke].twin, heir = foam->spokes[twin].cell, shared = 0;
    for (int s = onward(foam, spoke); s != spoke; s = onward(foam, s)) {
        shared += borders(foam, twin, spoke_neighbour(foam, s));
    }
    if (shared != 2 || foam->vertex_count == 4) {
        return false;
    }
    for (int s = onward(foam, spoke); s != spoke; s = onward(foam, s)) {
        foam->spokes[s].cell = heir;
    }
    bypass(foam, spoke);
    bypass(foam, twin);
    drop_vertex(foam, (spoke > twin ? spoke : twin) / 3);
    drop_vertex(foam, (spoke > twin ? twin : spoke) / 3);
    return true;
}

void crm_foam_insert(crm_foam *foam, int vertex, int cell, double area) {
    int corners[3] = {vertex, foam->vertex_count, foam->vertex_count + 1};
    crm_spoke old[3];
    vec outward[3], centre = foam->at[vertex];
    double reach = 0.6 * sqrt(area), around = 0;
    for (int i = 0; i < 3; i++) {
        old[i] = foam->spokes[3 * vertex + i];
        outward[i] = tangent_at(foam, 3 * vertex + i);
        reach = lesser(reach, 0.6 * vec_length(spoke_chord(foam, 3 * vertex + i)));
        around += foam->pressure[old[i].cell] / 3;
    }
    for (int i = 0; i < 3; i++) {
        int first = 3 * corners[i];
        foam->at[corners[i]] = vec_step(centre, outward[i], reach);
        put_spoke(foam, first, old[i]);
        link_spokes(foam, first + 1, 3 * corners[(i + 1) % 3] + 2, 0.23 * reach);
        foam->spokes[first + 1].cell = cell;
        foam->spokes[first + 2].cell = old[(i + 2) % 3].cell;
    }
    foam->vertex_count += 2;
    foam->pressure[cell] = around + 0.6 / reach;
}

void crm_foam_swap(crm_foam *foam, int cell, int other) {
    for (int s = 0; s < 3 * foam->vertex_count; s++) {
        int *left = &foam->spokes[s].cell;
        *left = *left == cell ? other : *left == other ? cell : *left;
    }
    double pressure = foam->pressure[cell];
    foam->pressure[cell] = foam->pressure[other];
    foam->pressure[other] = pressure;
}

bool crm_foam_is_unfolded(const crm_foam *foam) {
    double winding[CRM_OUTSIDE + 1] = {0};
    for (int s = 0; s < 3 * foam->vertex_count; s++) {
        if (!(vec_cross(tangent_at(foam, s), tangent_at(foam, spoke_after(s))) > 0)) {
            return false;
        }
        crm_arc arc = arc_at(foam, s);
        winding[foam->spokes[s].cell] += arc.curvature * arc.length + CRM_PI / 3;
    }
    winding[CRM_OUTSIDE] *= -1;
    for (int s = 0; s < 3 * foam->vertex_count; s++) {
        if (fabs(winding[foam->spokes[s].cell] - 2 * CRM_PI) > CRM_PI) {
            return false;
        }
    }
    return true;
}

bool crm_foam_crosses_itself(const crm_foam *foam) {
    for (int a = 0; a < 3 * foam->vertex_count; a++) {
        int a_end = foam->spokes[a].twin / 3;
        for (int b = a / 3 * 3 + 3; a_end > a / 3 && b < 3 * foam->vertex_count; b++) {
            int b_end = foam->spokes[b].twin / 3;
            if (b_end > b / 3 && b / 3 != a_end && b_end != a_end &&
                crm_arcs_cross((vec[]){foam->at[a / 3], foam->at[a_end]}, foam->spokes[a].sag,
                               (vec[]){foam->at[b / 3], foam->at[b_end]}, foam->spokes[b].sag)) {
                return true;
            }
        }
    }
    return false;
}

void crm_foam_level(crm_foam *foam) {
    vec centre = {0, 0}, along = {1, 0};
    for (int v = 0; v < foam->vertex_count; v++) {
        centre = vec_step(centre, foam->at[v], 1.0 / foam->vertex_count);
    }
    double nearest = INFINITY;
    for (int s = 0; s < 3 * foam->vertex_count; s++) {
        vec chord = spoke_chord(foam, s);
        double distance = vec_length(vec_sub(vec_step(foam->at[s / 3], chord, 0.5), centre));
        if (distance < nearest) {
            nearest = distance;
            along = vec_scale(chord, 1 / vec_length(chord));
        }
    }
    for (int v = 0; v < foam->vertex_count; v++) {
        foam->at[v] = vec_left(vec_unturn(vec_sub(foam->at[v], centre), along));
    }
}

static carom_film film_at(const crm_foam *foam, int spoke) {
    crm_arc arc = arc_at(foam, spoke);
    vec tangent = tangent_at(foam, spoke);
    int right = spoke_neighbour(foam, spoke);
    return (carom_film){.left = foam->spokes[spoke].cell,
                        .right = right == CRM_OUTSIDE ? CAROM_NONE : right,
                        .from = foam->at[spoke / 3],
                        .to = foam->at[foam->spokes[spoke].twin / 3],
                        .heading = atan2(tangent.y, tangent.x),
                        .turn = arc.curvature * arc.length,
                        .length = arc.length,
                        .area = arc.length};
}

void crm_foam_describe(const crm_foam *foam, int cell_count, crm_figure *figure) {
    double areas[CRM_OUTSIDE + 1];
    int film_of[CRM_MAX_SPOKES] = {0};
    bool leads[CRM_MAX_SPOKES];
    crm_foam_areas(foam, areas);
    figure->cell_count = cell_count;
    figure->film_count = figure->junction_count = 0;
    for (int cell = 0; cell < cell_count; cell++) {
        figure->cells[cell] = (carom_film_cell){areas[cell], foam->pressure[cell]};
        for (int s = 0; s < 3 * foam->vertex_count; s++) {
            leads[s] = foam->spokes[s].cell < spoke_neighbour(foam, s);
            if (leads[s] && foam->spokes[s].cell == cell) {
                film_of[s] = film_of[foam->spokes[s].twin] = figure->film_count;
                figure->films[figure->film_count++] = film_at(foam, s);
            }
        }
    }
    for (int v = 0; v < foam->vertex_count; v++) {
        crm_figure_join(figure, film_of + 3 * v, leads + 3 * v);
    }
}
