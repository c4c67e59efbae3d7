/* --picture and --movie, for `run` and `pairs`. */
#ifndef CRM_CLI_PICTURE_H
#define CRM_CLI_PICTURE_H

#include "cli/options.h"
#include "cli/output.h"

#include <carom/draw_render.h>
#include <carom/draw_world.h>
#include <carom/scene.h>

/* Set the two outputs, which need not be wanted, and leave the rest zero. */
typedef struct crm_camera {
    crm_output *picture, *movie;
    int64_t size;          /* pixels along the longer side; 0: the default */
    int64_t steps_a_frame; /* 0: to suit the run */

    carom_drawing *drawing;
    carom_movie *reel;
    carom_view view;
    double frame_seconds;
    int64_t steps_since_frame;
} crm_camera;

crm_option crm_picture_option(crm_camera *camera);
crm_option crm_movie_option(crm_camera *camera);
crm_option crm_size_option(crm_camera *camera);
/* Refuses a file name with the wrong ending. */
int crm_camera_check(const crm_camera *camera);

/* Takes the first frame of a run of this many steps, or of an unknown number if that is 0. */
int crm_camera_start(crm_camera *camera, carom_scene *scene, int64_t steps);
/* After each step, with merge events recorded if there is a movie. */
int crm_camera_follow(crm_camera *camera, carom_scene *scene);
/* Ends the movie and takes the picture. */
int crm_camera_finish(crm_camera *camera, carom_scene *scene);

/* The picture, and a movie of that one frame. */
int crm_camera_pairs(crm_camera *camera, const carom_search *search, const carom_pair *pairs,
                     int64_t count);

/* Before the outputs are closed. */
void crm_camera_release(crm_camera *camera);

#endif
