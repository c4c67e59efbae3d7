/* The public face of the solvers: it checks what is asked, and scales it to a largest volume of 1.
 */
#include <carom/film.h>

#include <stdlib.h>

#include "base/cores.h"
#include "base/sized.h"
#include "base/vec.h"
#include "film/axial.h"
#include "film/search.h"

struct carom_shaper {
    crm_figure result, draft;
    const char *error;
    int64_t error_index;
};

static const carom_shape_def DEFAULTS = {
    .size = sizeof DEFAULTS, .max_iterations = 20000, .effort = 1};

void carom_shape_def_init(carom_shape_def *def, size_t size) {
    crm_sized_init(def, size, &DEFAULTS, sizeof DEFAULTS);
}

void carom_cluster_init(carom_cluster *cluster, size_t size) {
    const carom_cluster empty = {0};
    crm_sized_init(cluster, size, &empty, sizeof empty);
}

carom_status carom_shaper_create(carom_shaper **shaper) {
    if (!shaper) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_shaper *made = calloc(1, sizeof *made);
    if (!made) {
        return CAROM_ERROR_MEMORY;
    }
    made->error = "";
    made->error_index = CAROM_NONE;
    *shaper = made;
    return CAROM_OK;
}

void carom_shaper_destroy(carom_shaper *shaper) {
    free(shaper);
}

const char *carom_shaper_error(const carom_shaper *shaper) {
    return shaper ? shaper->error : "the shaper is NULL";
}

int64_t carom_shaper_error_index(const carom_shaper *shaper) {
    return shaper ? shaper->error_index : CAROM_NONE;
}

static carom_status fail(carom_shaper *shaper, carom_status status, int64_t index,
                         const char *why) {
    shaper->error = why;
    shaper->error_index = index;
    return status;
}

static const char *check_settings(const carom_shape_def *def) {
    if (!def->volumes || def->count < 1) {
        return "at least one volume is needed";
    }
    if (def->threads < 0 || def->threads > CAROM_MAX_THREADS) {
        return "threads must be from 0 to 256";
    }
    if (def->max_iterations < 1) {
        return "max_iterations must be at least 1";
    }
    if (!(def->effort > 0 && def->effort <= CAROM_MAX_EFFORT)) {
        return "effort must be above 0 and at most 1000";
    }
    return NULL;
}

static carom_status check_volumes(carom_shaper *shaper, const carom_shape_def *def,
                                  double *largest) {
    if (def->planar && def->count > CAROM_MAX_PLANAR_CELLS) {
        return fail(shaper, CAROM_ERROR_LIMIT, CAROM_MAX_PLANAR_CELLS,
                    "too many: a planar cluster has at most 50 cells");
    }
    if (!def->planar && def->count > 2) {
        return fail(shaper, CAROM_ERROR_LIMIT, 2,
                    "too many: at most 2 bubbles are solved in space");
    }
    int smallest = 0;
    *largest = 0;
    for (int i = 0; i < def->count; i++) {
        double volume = def->volumes[i];
        if (!(volume > 0 && isfinite(volume))) {
            return fail(shaper, CAROM_ERROR_ARGUMENT, i, "must be finite and above 0");
        }
        if (volume < CAROM_MIN_VOLUME || volume > CAROM_MAX_VOLUME) {
            return fail(shaper, CAROM_ERROR_LIMIT, i, "must be from 1e-100 to 1e100");
        }
        *largest = greater(*largest, volume);
        smallest = volume < def->volumes[smallest] ? i : smallest;
    }
    if (*largest / def->volumes[smallest] > CAROM_MAX_VOLUME_RATIO * (1 + 1e-12)) {
        return fail(shaper, CAROM_ERROR_LIMIT, smallest,
                    "must be at least a millionth of the largest");
    }
    return CAROM_OK;
}

carom_status carom_shaper_solve(carom_shaper *shaper, const carom_shape_def *def,
                                carom_cluster *cluster) {
    if (!shaper) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_shape_def job = DEFAULTS;
    if (!crm_sized_read(&job, sizeof job, def) || !crm_sized_shared(cluster, sizeof *cluster)) {
        return fail(shaper, CAROM_ERROR_ARGUMENT, CAROM_NONE,
                    "the def and the cluster must be filled by their init functions");
    }
    const char *fault = check_settings(&job);
    if (fault) {
        return fail(shaper, CAROM_ERROR_ARGUMENT, CAROM_NONE, fault);
    }
    double largest, volumes[CAROM_MAX_PLANAR_CELLS];
    carom_status status = check_volumes(shaper, &job, &largest);
    if (status != CAROM_OK) {
        return status;
    }

    for (int i = 0; i < job.count; i++) {
        volumes[i] = job.volumes[i] / largest;
    }
    job.volumes = volumes;
    job.threads = job.threads ? job.threads : crm_usable_cores();
    double scale = job.planar ? sqrt(largest) : cbrt(largest);
    int32_t arrangements = 1;
    crm_convergence outcome = job.count <= 2
                                  ? crm_axial_solve(&job, &shaper->draft)
                                  : crm_search_planar(&job, scale, &shaper->draft, &arrangements);
    if (outcome == CRM_NO_MEMORY) {
        return fail(shaper, CAROM_ERROR_MEMORY, CAROM_NONE, "out of memory");
    }
    if (outcome != CRM_SETTLED) {
        return fail(
            shaper, CAROM_ERROR_NOT_CONVERGED, CAROM_NONE,
            "the search did not converge: no shape met the volumes with its forces in balance");
    }
    shaper->result = shaper->draft;
    carom_cluster found = crm_figure_finish(&shaper->result, job.planar, scale);
    found.arrangements = arrangements;
    crm_sized_write(cluster, &found, sizeof found);
    return CAROM_OK;
}
