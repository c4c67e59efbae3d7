#include "cli/picture.h"

#include "cli/failure.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    SMALLEST_SIDE = 64,
    MOVIE_SIDE = 640,
    MOST_FRAMES = 300,
    TRAIL_FRAMES = 8,
    MOST_CIRCLES_WITH_HISTORY = 50000 /* which reads every circle at every step */
};

static const double FRAME_SECONDS = 0.04, LAST_FRAME_SECONDS = 1;

crm_option crm_picture_option(crm_camera *camera) {
    return (crm_option){"picture", "FILE", "Draw the result as .png or .svg",
                        .text = &camera->picture->path};
}

crm_option crm_movie_option(crm_camera *camera) {
    return (crm_option){"movie", "FILE", "Draw it as an animated .gif",
                        .text = &camera->movie->path};
}

crm_option crm_size_option(crm_camera *camera) {
    return (crm_option){"size",
                        "PIXELS",
                        "The longer side of the picture and the movie",
                        .integer = &camera->size,
                        .low = SMALLEST_SIDE,
                        .high = CAROM_MAX_PICTURE_SIDE};
}

/* A device, such as /dev/stdout, has no ending to go by. */
static bool is_stream(const char *path) {
    return strcmp(path, "-") == 0 || strncmp(path, "/dev/", strlen("/dev/")) == 0;
}

int crm_camera_check(const crm_camera *camera) {
    const char *picture = camera->picture->path;
    if (picture && !is_stream(picture) && carom_picture_format(picture) == CAROM_NONE) {
        return crm_refuse("--picture takes a name that ends in .png or .svg, not %s", picture);
    }
    const char *movie = camera->movie->path;
    const char *ending = movie ? strrchr(movie, '.') : NULL;
    if (movie && !is_stream(movie) && (!ending || strcasecmp(ending, ".gif") != 0)) {
        return crm_refuse("--movie takes a name that ends in .gif, not %s", movie);
    }
    return 0;
}

static int check(const crm_output *output, carom_status status) {
    int failure = crm_outputs_check(output, 1);
    if (!failure && status) {
        return crm_fail("cannot draw %s: %s", output->path, carom_status_text(status));
    }
    return failure;
}

static carom_status prepare(crm_camera *camera) {
    carom_status status = camera->drawing ? CAROM_OK : carom_drawing_create(&camera->drawing);
    if (!status && camera->movie->file && !camera->reel) {
        status = carom_movie_create(&camera->reel, carom_write_to_stream, camera->movie->file);
    }
    return status;
}

static carom_view view_of(const crm_camera *camera, carom_scene *scene) {
    carom_view view;
    carom_view_init(&view, sizeof view);
    view.longest = camera->size ? (int32_t)camera->size : view.longest;
    if (scene) {
        carom_scene_info info;
        carom_scene_info_init(&info, sizeof info);
        carom_scene_get_info(scene, &info);
        view.min = info.view_min;
        view.max = info.view_max;
        view.y_up = !info.y_down;
        view.title = *info.title ? info.title : NULL;
    }
    return view;
}

static carom_status add_frame(crm_camera *camera, carom_world *world, double seconds) {
    camera->steps_since_frame = 0;
    carom_status status = carom_picture_world(camera->drawing, world, &camera->view);
    return status ? status : carom_movie_add(camera->reel, camera->drawing, seconds);
}

/* In real time, if the scene's unit is the second and the run is short enough. */
static void choose_pace(crm_camera *camera, carom_world *world, int64_t steps) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    carom_world_get_settings(world, &settings);
    if (!camera->steps_a_frame) {
        double run = steps ? (double)steps : CRM_MAX_STEPS;
        double real_time = fmin(round(FRAME_SECONDS / settings.dt), run / MOST_FRAMES * 10);
        camera->steps_a_frame =
            (int64_t)fmax(1, fmax(real_time, ceil((double)steps / MOST_FRAMES)));
    }
    double seconds = (double)camera->steps_a_frame * settings.dt;
    camera->frame_seconds = fabs(seconds / FRAME_SECONDS - 1) <= 0.5 ? seconds : FRAME_SECONDS;
}

static carom_status remember(crm_camera *camera, carom_world *world) {
    return camera->view.history ? carom_history_record(camera->view.history, world) : CAROM_OK;
}

int crm_camera_start(crm_camera *camera, carom_scene *scene, int64_t steps) {
    if (!camera->movie->file) {
        return 0;
    }
    carom_world *world = carom_scene_world(scene);
    choose_pace(camera, world, steps);
    camera->view = view_of(camera, scene);
    camera->view.longest = camera->size ? (int32_t)camera->size : MOVIE_SIDE;
    carom_status status = prepare(camera);
    if (!status && carom_world_circle_count(world) <= MOST_CIRCLES_WITH_HISTORY) {
        status = carom_history_create(&camera->view.history, TRAIL_FRAMES * camera->steps_a_frame);
    }
    status = status ? status : carom_view_fit(&camera->view, world);
    status = status ? status : remember(camera, world);
    return check(camera->movie, status ? status : add_frame(camera, world, camera->frame_seconds));
}

int crm_camera_follow(crm_camera *camera, carom_scene *scene) {
    if (!camera->reel) {
        return 0;
    }
    carom_world *world = carom_scene_world(scene);
    carom_status status = remember(camera, world);
    if (!status && ++camera->steps_since_frame == camera->steps_a_frame) {
        status = add_frame(camera, world, camera->frame_seconds);
    }
    return check(camera->movie, status);
}

static int end_movie(crm_camera *camera, carom_status status) {
    carom_status closed = carom_movie_close(camera->reel);
    camera->reel = NULL;
    return check(camera->movie, status ? status : closed);
}

static int write_picture(const crm_camera *camera, carom_status status) {
    bool svg = carom_picture_format(camera->picture->path) == CAROM_PICTURE_SVG;
    if (!status) {
        status = carom_drawing_write(camera->drawing, svg ? CAROM_PICTURE_SVG : CAROM_PICTURE_PNG,
                                     carom_write_to_stream, camera->picture->file);
    }
    return check(camera->picture, status);
}

int crm_camera_finish(crm_camera *camera, carom_scene *scene) {
    carom_world *world = carom_scene_world(scene);
    int failure = 0;
    if (camera->picture->file) {
        carom_view view = view_of(camera, scene);
        carom_status status = prepare(camera);
        failure = write_picture(
            camera, status ? status : carom_picture_world(camera->drawing, world, &view));
    }
    if (!failure && camera->reel) {
        failure = end_movie(camera, add_frame(camera, world, LAST_FRAME_SECONDS));
    }
    return failure;
}

int crm_camera_pairs(crm_camera *camera, const carom_search *search, const carom_pair *pairs,
                     int64_t count) {
    if (!camera->picture->file && !camera->movie->file) {
        return 0;
    }
    carom_view view = view_of(camera, NULL);
    carom_status status = prepare(camera);
    status = status ? status : carom_picture_pairs(camera->drawing, search, pairs, count, &view);
    int failure =
        camera->picture->file ? write_picture(camera, status) : check(camera->movie, status);
    if (!failure && camera->reel) {
        failure =
            end_movie(camera, carom_movie_add(camera->reel, camera->drawing, LAST_FRAME_SECONDS));
    }
    return failure;
}

void crm_camera_release(crm_camera *camera) {
    if (camera->reel) {
        carom_movie_close(camera->reel);
    }
    carom_history_destroy(camera->view.history);
    carom_drawing_destroy(camera->drawing);
}
