/* Play with no display, as fast as it goes, to a picture or a movie. */
#include "cli/failure.h"
#include "cli/play/fronts.h"
#include "cli/progress.h"

#include <carom/draw_render.h>

enum {
    USUAL_TICKS = 10 * CRM_TICKS_A_SECOND
};

/* A failed write is for the outputs to report, with its cause, when they are closed. */
static int check_written(const crm_output *output, carom_status status) {
    if (status == CAROM_ERROR_IO) {
        return crm_outputs_check(output, 1);
    }
    return status ? crm_fail("%s: %s", output->path, carom_status_text(status)) : 0;
}

static int64_t ticks_to_take(const crm_session *session, const crm_shoot *shoot) {
    int64_t recorded = 0;
    for (size_t i = 0; i < session->recording.round_count; i++) {
        recorded += session->recording.rounds[i].ticks;
    }
    if (shoot->ticks == CAROM_NONE) {
        return session->round ? recorded : shoot->from + USUAL_TICKS;
    }
    return session->round && recorded < shoot->ticks ? recorded : shoot->ticks;
}

static int add_frame(crm_session *session, const crm_shoot *shoot, carom_drawing *drawing,
                     carom_movie *movie) {
    int status = crm_check_app(session, crm_app_draw(session->app, drawing));
    double seconds = (double)shoot->every / CRM_TICKS_A_SECOND;
    return status ? status : check_written(shoot->movie, carom_movie_add(movie, drawing, seconds));
}

static int follow_replay(crm_session *session) {
    int status = 0;
    while (!status && session->round && session->tick == session->round->ticks) {
        crm_progress_clear();
        status = crm_follow_replay(session);
    }
    return status;
}

static int take_ticks(crm_session *session, const crm_shoot *shoot, carom_drawing *drawing,
                      carom_movie *movie) {
    int64_t total = ticks_to_take(session, shoot), tick = 0;
    int64_t from = shoot->from < total ? shoot->from : total;
    crm_progress_start("ticks", total);
    int status = follow_replay(session);
    for (; !status; tick++) {
        if (movie && tick >= from && (tick - from) % shoot->every == 0) {
            status = add_frame(session, shoot, drawing, movie);
        }
        if (tick == total || crm_interrupted()) {
            break;
        }
        status = status ? status : crm_check_app(session, crm_app_tick(session->app));
        status = status ? status : follow_replay(session);
        crm_progress_show(tick);
    }
    crm_progress_clear();
    if (!status && crm_interrupted()) {
        return crm_fail("interrupted; nothing was written");
    }
    if (!status && (session->round || !session->recording.round_count)) {
        crm_report_game(session, session->round ? session->tick : tick);
    }
    return status;
}

int crm_play_unseen(crm_session *session, const crm_shoot *shoot) {
    carom_drawing *drawing = NULL;
    carom_movie *movie = NULL;
    if (carom_drawing_create(&drawing) ||
        (shoot->movie->file &&
         carom_movie_create(&movie, carom_write_to_stream, shoot->movie->file))) {
        carom_drawing_destroy(drawing);
        return crm_fail("out of memory");
    }
    crm_app_resize(session->app, shoot->width, shoot->height);
    int status = take_ticks(session, shoot, drawing, movie);
    if (movie) {
        carom_status closed = carom_movie_close(movie);
        status = status ? status : check_written(shoot->movie, closed);
    }
    const crm_output *picture = shoot->picture;
    if (!status && picture->file) {
        status = crm_check_app(session, crm_app_draw(session->app, drawing));
    }
    if (!status && picture->file) {
        status =
            check_written(picture, carom_drawing_write(drawing, carom_picture_format(picture->path),
                                                       carom_write_to_stream, picture->file));
    }
    carom_drawing_destroy(drawing);
    return status;
}
