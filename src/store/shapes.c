#include "store/shapes.h"

#include "base/maths.h"
#include "geometry/biarc.h"

/* Radians. Rails overlap enough to close a joint that bends by less. */
#define LEAST_CORNER 4e-15

/* Degrees that were turned into radians may miss a whole turn by rounding. */
static bool is_ring(const carom_fixture *def) {
    return fabs(def->angle_to - def->angle_from) >= 2 * CRM_PI * (1 - 1e-12);
}

static uint32_t rail_count(const carom_fixture *def) {
    double quarters = fabs(def->angle_to - def->angle_from) / (CRM_PI / 2);
    return is_ring(def) ? 4 : (uint32_t)ceil(quarters);
}

static uint32_t count_parts(const carom_fixture *def) {
    switch (def->shape) {
    case CAROM_SHAPE_CHAIN:
        return (uint32_t)def->point_count - (def->closed || def->point_count == 1 ? 0 : 1);
    case CAROM_SHAPE_ARC:
        return rail_count(def) + (is_ring(def) ? 0 : 2);
    default:
        return 1;
    }
}

/* Neighbouring rails share a direction bit for bit, so nothing slips between them. */
static vec arc_direction(const carom_fixture *def, uint32_t joint) {
    double low = lesser(def->angle_from, def->angle_to);
    if (is_ring(def)) {
        return crm_turn(low + (joint % 4) * (CRM_PI / 2));
    }
    double span = fabs(def->angle_to - def->angle_from);
    return crm_turn(joint ? low + span * joint / rail_count(def) : low);
}

static crm_piece joint_piece(vec at, double r, vec along) {
    crm_piece disc = crm_disc_piece(at, r);
    disc.axis = along;
    return disc;
}

static crm_piece arc_piece(const carom_fixture *def, uint32_t number) {
    uint32_t rails = rail_count(def);
    if (number < rails) {
        return crm_rail_piece(def->at, def->r, arc_direction(def, number),
                              arc_direction(def, number + 1));
    }
    vec end = arc_direction(def, number == rails ? 0 : rails);
    return joint_piece(vec_step(def->at, end, def->r), 0, vec_left(end));
}

static crm_piece make_piece(const carom_fixture *def, uint32_t number) {
    switch (def->shape) {
    case CAROM_SHAPE_DISC:
        return crm_disc_piece(def->at, def->r);
    case CAROM_SHAPE_SEGMENT:
        return crm_capsule_piece(def->from, def->r, def->to, def->r_to < 0 ? def->r : def->r_to);
    case CAROM_SHAPE_CHAIN:
        return crm_capsule_piece(def->points[number], def->r,
                                 def->points[(number + 1) % (uint32_t)def->point_count], def->r);
    default:
        return arc_piece(def, number);
    }
}

static bool is_closed(const carom_fixture *def) {
    if (def->shape == CAROM_SHAPE_ELLIPSE) {
        return def->angle_from == def->angle_to || is_ring(def);
    }
    return crm_shape_has_points(def->shape) && def->closed;
}

/* Follows the edges of an ellipse or a curve. Rails have no ends, so discs cap them. */
typedef struct tracer {
    const carom_fixture *def;
    crm_cut *cut;
    crm_edge first, last;
    bool begun;
} tracer;

static void add_piece(crm_cut *cut, crm_piece piece) {
    if (cut->parts) {
        cut->parts[cut->part_count].piece = piece;
    }
    cut->part_count++;
}

/* A line's own ends cover its joints. */
static void join(const tracer *trace, const crm_edge *before, const crm_edge *after) {
    if (before->bulge != 0 && after->bulge != 0 &&
        vec_span(vec_sub(before->in, after->out)) > LEAST_CORNER) {
        add_piece(trace->cut,
                  joint_piece(after->from, trace->def->r, vec_add(before->in, after->out)));
    }
}

static void take_edge(void *context, const crm_edge *edge) {
    tracer *trace = context;
    crm_cut *cut = trace->cut;
    if (trace->begun) {
        join(trace, &trace->last, edge);
    } else {
        trace->first = *edge;
    }
    trace->begun = true;
    trace->last = *edge;
    add_piece(cut, crm_edge_piece(edge, trace->def->r));
    if (trace->def->sensor && is_closed(trace->def)) {
        if (cut->vertices) {
            cut->vertices[cut->vertex_count] = (crm_vertex){edge->from, edge->bulge};
        }
        cut->vertex_count++;
    }
}

static void trace_edges(const carom_fixture *def, const crm_edge_sink *sink) {
    if (def->shape == CAROM_SHAPE_ELLIPSE) {
        double span = is_closed(def) ? 2 * CRM_PI : fabs(def->angle_to - def->angle_from);
        crm_fit_ellipse(def->at, def->radii, crm_turn(def->rotation),
                        lesser(def->angle_from, def->angle_to), span, sink);
        return;
    }
    for (int32_t i = 0; i + 3 < def->point_count; i += 3) {
        crm_fit_bezier(def->points + i, sink);
    }
    if (def->closed) {
        crm_fit_line(def->points[def->point_count - 1], def->points[0], sink);
    }
}

static void cut_smooth(const carom_fixture *def, crm_cut *cut) {
    tracer trace = {.def = def, .cut = cut};
    trace_edges(def, &(crm_edge_sink){take_edge, &trace});
    if (!trace.begun) {
        add_piece(cut, crm_disc_piece(def->points ? def->points[0] : def->at, def->r));
    } else if (is_closed(def)) {
        join(&trace, &trace.last, &trace.first);
    } else {
        if (trace.first.bulge != 0) {
            add_piece(cut, joint_piece(trace.first.from, def->r, trace.first.out));
        }
        if (trace.last.bulge != 0) {
            add_piece(cut, joint_piece(trace.last.to, def->r, trace.last.in));
        }
    }
}

void crm_shape_cut(const carom_fixture *def, crm_cut *cut) {
    cut->part_count = cut->vertex_count = 0;
    if (def->shape == CAROM_SHAPE_ELLIPSE || def->shape == CAROM_SHAPE_CURVE) {
        cut_smooth(def, cut);
        return;
    }
    cut->part_count = count_parts(def);
    for (uint32_t i = 0; cut->parts && i < cut->part_count; i++) {
        cut->parts[i].piece = make_piece(def, i);
    }
}

bool crm_shape_fills(const crm_fixture *fixture, vec local) {
    const carom_fixture *def = &fixture->def;
    bool inside = false;
    if (def->sensor && def->shape == CAROM_SHAPE_CHAIN && def->closed) {
        for (int32_t i = 0, last = def->point_count - 1; i < def->point_count; last = i++) {
            inside ^= crm_edge_is_crossed(def->points[last], def->points[i], 0, local);
        }
    }
    const crm_vertex *vertices = fixture->vertices;
    for (uint32_t i = 0, last = fixture->vertex_count - 1; i < fixture->vertex_count; last = i++) {
        inside ^=
            crm_edge_is_crossed(vertices[last].at, vertices[i].at, vertices[last].bulge, local);
    }
    return inside;
}
