#include "cli/play/session.h"
#include "cli/failure.h"
#include "cli/text.h"

#include <carom/scene.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

int crm_check_app(const crm_session *session, carom_status status) {
    return crm_check(status, crm_app_error(session->app));
}

static bool replay(void *context, crm_input *input) {
    crm_session *session = context;
    if (!session->round || session->tick == session->round->ticks) {
        return false;
    }
    const crm_change *changes = session->recording.changes;
    session->input.wheel = 0;
    if (session->next_change < session->round->end_change &&
        changes[session->next_change].tick == session->tick) {
        session->input = changes[session->next_change++].input;
    }
    session->tick++;
    *input = session->input;
    return true;
}

/* A name on the command line says where a recorded table now lies. When version 1 was written, the
 * names of pool and fruit were not yet games'. */
static crm_game_setup setup_of(const crm_session *session, const crm_round *round) {
    bool later_game = strcmp(round->name, "pool") == 0 || strcmp(round->name, "fruit") == 0;
    return (crm_game_setup){.name = session->name ? session->name : round->name,
                            .seed = round->seed == CAROM_NONE ? 0 : (uint64_t)round->seed,
                            .seeded = round->seed != CAROM_NONE,
                            .names_scene = later_game && session->recording.version == 1};
}

static void begin_round(crm_session *session, const crm_round *round) {
    session->round = round;
    session->next_change = round->first_change;
    session->tick = 0;
    session->input = (crm_input){0};
    crm_app_replay(session->app, replay, session);
}

static int check_names(const crm_session *session) {
    for (size_t i = 0; session->name && i < session->recording.round_count; i++) {
        const char *recorded = session->recording.rounds[i].name;
        if (strcmp(basename(recorded), basename(session->name)) != 0) {
            return crm_refuse("%s is a recording of %s, not of %s", session->inputs, recorded,
                              session->name);
        }
    }
    return 0;
}

static int read_presses(crm_session *session) {
    const crm_game *game = crm_app_game(session->app);
    if (!game || !game->scene) {
        return crm_refuse("%s: not a recording that can be read; for a table of presses, name a "
                          "scene with controls",
                          session->inputs);
    }
    crm_app_replay(session->app, NULL, NULL);
    carom_status status = carom_scene_read_inputs(game->scene, session->inputs);
    return crm_check(status, carom_scene_error(game->scene));
}

/* Looking into a pipe would use up the start of what, beside a scene's name, may be a table. */
static bool may_look_into(const char *inputs, const char *name) {
    struct stat about;
    return !name ||
           (strcmp(inputs, "-") != 0 && stat(inputs, &about) == 0 && S_ISREG(about.st_mode));
}

int crm_open_session(crm_session *session, crm_app_setup setup, const char *inputs) {
    session->name = setup.game.name;
    session->inputs = inputs;
    int status = inputs && may_look_into(inputs, session->name)
                     ? crm_read_recording(&session->recording, inputs)
                     : 0;
    status = status ? status : check_names(session);
    if (status) {
        return status;
    }
    const crm_round *round = session->recording.rounds;
    if (round) {
        const carom_runtime *runtime = setup.game.runtime;
        setup.game = setup_of(session, round);
        setup.game.runtime = runtime;
    }
    char message[CRM_MESSAGE_SIZE] = "";
    status = crm_check(crm_app_create(&session->app, &setup, message), message);
    if (!status && round) {
        begin_round(session, round);
    }
    return status || round || !inputs ? status : read_presses(session);
}

void crm_record_session(crm_session *session, FILE *file) {
    session->recorder = (crm_recorder){.file = file, .app = session->app};
    crm_app_watch(session->app, crm_record, &session->recorder);
}

static double points_of(const crm_game *game, int64_t score) {
    return (double)score / pow(10, game->score_decimals);
}

void crm_report_game(const crm_session *session, int64_t ticks) {
    const crm_game *game = crm_app_game(session->app);
    if (!game) {
        return;
    }
    crm_put_plain_text(stdout, crm_app_game_name(session->app));
    if (game->endless) {
        int64_t count = carom_world_circle_count(game->world);
        printf(": %" PRId64 " circle%s", count, count == 1 ? "" : "s");
    } else {
        printf(": score %.*f", (int)game->score_decimals, points_of(game, game->score));
    }
    printf(" after %" PRId64 " tick%s%s\n", ticks, ticks == 1 ? "" : "s",
           game->over ? ", game over" : "");
}

static void report_difference(crm_session *session, const crm_game *game) {
    const crm_recording *recording = &session->recording;
    int decimals = (int)game->score_decimals;
    double now = points_of(game, game->score), then = points_of(game, session->round->score);
    if (recording->version == CRM_RECORDING_VERSION &&
        strcmp(recording->release, carom_version()) == 0) {
        crm_say("%s: the replay came to %.*f and the recording to %.*f; the game or its scene has "
                "changed",
                session->inputs, decimals, now, decimals, then);
        crm_app_notify(session->app, "The recorded game ended differently");
    } else {
        crm_say("%s: this round scored %.*f in Carom %s, and the same inputs score %.*f here. The "
                "recording is whole, but releases differ slightly in physics and rules, and one "
                "changed bounce changes all that follows. Carom %s replays it as it was played",
                session->inputs, decimals, then, recording->release, decimals, now,
                recording->release);
        crm_app_notify(session->app, "Recorded in another release, where it ended differently");
    }
    session->diverged = true;
}

int crm_follow_replay(crm_session *session) {
    const crm_round *round = session->round;
    const crm_game *game = crm_app_game(session->app);
    if (!round || !game || session->tick < round->ticks) {
        return 0;
    }
    crm_report_game(session, round->ticks);
    if (game->score != round->score) {
        report_difference(session, game);
    }
    session->round = NULL;
    if (++round == session->recording.rounds + session->recording.round_count) {
        return 0;
    }
    crm_game_setup setup = setup_of(session, round);
    int status = crm_check_app(session, crm_app_start(session->app, &setup));
    if (!status) {
        begin_round(session, round);
    }
    return status;
}

int crm_close_session(crm_session *session, int status) {
    crm_app_destroy(session->app);
    crm_release_recording(&session->recording);
    return !status && session->diverged ? CRM_EXIT_FAILURE : status;
}
