#include "solved.h"

carom_shaper *shaper;

int make_shaper(__attribute__((unused)) void **state) {
    return carom_shaper_create(&shaper);
}

int destroy_shaper(__attribute__((unused)) void **state) {
    carom_shaper_destroy(shaper);
    return 0;
}

carom_shape_def def_of(const double *volumes, int count, int planar) {
    carom_shape_def def;
    carom_shape_def_init(&def, sizeof def);
    def.volumes = volumes;
    def.count = count;
    def.planar = planar;
    def.threads = 1;
    return def;
}

static double pressure_in(const carom_cluster *cluster, int cell) {
    return cell == CAROM_NONE ? 0 : cluster->cells[cell].pressure;
}

/* Each film ends where it should, and is curved as the pressures on its sides demand. */
static void check_films(const carom_cluster *cluster) {
    double total = 0;
    for (const carom_film *f = cluster->films; f < cluster->films + cluster->film_count; f++) {
        vec end;
        assert_ok(carom_film_point(f, 1, &end));
        assert_below(vec_length(vec_sub(end, f->to)), 1e-4 * f->length);
        double left = pressure_in(cluster, f->left), right = pressure_in(cluster, f->right);
        assert_near((cluster->planar ? 1 : 2) * f->turn / f->length, left - right,
                    1e-3 * greater(left, right));
        total += f->area;
    }
    assert_near(total / cluster->area, 1, 1e-12);
}

/* The volume that the reported films enclose, summed over many slices. */
static double enclosed(const carom_cluster *cluster, int cell) {
    enum {
        SLICES = 400
    };
    double volume = 0;
    const vec *origin = NULL;
    for (const carom_film *f = cluster->films; f < cluster->films + cluster->film_count; f++) {
        if (f->left != cell && f->right != cell) {
            continue;
        }
        origin = origin ? origin : &f->from;
        vec a = f->from, b;
        for (int i = 1; i <= SLICES; i++, a = b) {
            assert_ok(carom_film_point(f, (double)i / SLICES, &b));
            double y = (a.y + b.y) / 2;
            double height = cluster->planar ? y - origin->y : CRM_PI / 2 * y * fabs(y);
            volume += (f->left == cell ? 1 : -1) * (a.x - b.x) * height;
        }
    }
    return volume;
}

carom_cluster solved(const carom_shape_def *def) {
    carom_cluster cluster;
    carom_cluster_init(&cluster, sizeof cluster);
    assert_ok(carom_shaper_solve(shaper, def, &cluster));
    assert_int_equal(cluster.cell_count, def->count);
    assert_int_equal(cluster.film_count, def->count == 1 ? 1 : 3 * (def->count - 1));
    assert_int_equal(cluster.junction_count, (def->planar ? 2 : 1) * (def->count - 1));
    for (int i = 0; i < def->count; i++) {
        assert_near(cluster.cells[i].volume / def->volumes[i], 1, 1e-4);
        assert_near(enclosed(&cluster, i) / def->volumes[i], 1, 1e-3);
    }
    for (int i = 0; i < 3 * cluster.junction_count; i++) {
        assert_near(cluster.junctions[i / 3].angles[i % 3], 2 * CRM_PI / 3, 5e-4);
    }
    check_films(&cluster);
    return cluster;
}
