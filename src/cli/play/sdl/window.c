/* The window, the loudspeaker and the loop that feeds them. */
#include "cli/failure.h"
#include "cli/play/fronts.h"
#include "cli/play/scores.h"
#include "cli/play/sdl/events.h"
#include "cli/progress.h"

#include <carom/draw_render.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLE_RATE = 48000,
    /* Enough to last through a late frame, and too little to be heard as a lag. */
    QUEUED_FRAMES = SAMPLE_RATE / 20,
    TITLE_BYTES = 128,
    SECONDS_BETWEEN_SAVES = 15
};

typedef struct window {
    crm_session *session;
    SDL_Window *handle;
    SDL_Renderer *screen;
    SDL_Texture *texture;
    SDL_AudioDeviceID speaker; /* 0: there is none */
    crm_devices devices;
    carom_drawing *drawing;
    carom_renderer *renderer;
    uint32_t *pixels;
    int width, height;
    bool closed;
} window;

/* With no display, SDL falls back on drivers that show nothing. */
static bool has_display(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
           strcmp(driver, "evdev") != 0;
}

static int open_window(window *w, int width, int height) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    if (!has_display()) {
        return crm_fail("there is no display to open a window on; " CRM_NO_WINDOW_ADVICE);
    }
    SDL_Rect room = {0, 0, 1600, 900};
    SDL_GetDisplayUsableBounds(0, &room);
    if (!width) {
        height = (int)fmin(0.85 * room.h, 0.9 * room.w * 9 / 16);
        width = height * 16 / 9;
    }
    w->handle = SDL_CreateWindow("Carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                 height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    w->screen = w->handle ? SDL_CreateRenderer(w->handle, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!w->screen) {
        return crm_fail("cannot open a window: %s; " CRM_NO_WINDOW_ADVICE, SDL_GetError());
    }
    SDL_SetWindowMinimumSize(w->handle, 160, 160);
    SDL_StopTextInput();
    /* Either may be missing: the game goes on without pads, or in silence. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        SDL_AudioSpec wanted = {
            .freq = SAMPLE_RATE, .format = AUDIO_F32SYS, .channels = 2, .samples = 512};
        w->speaker = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        SDL_PauseAudioDevice(w->speaker, 0);
    }
    return carom_drawing_create(&w->drawing) || carom_renderer_create(&w->renderer)
               ? crm_fail("out of memory")
               : 0;
}

static void close_window(window *w) {
    carom_renderer_destroy(w->renderer);
    carom_drawing_destroy(w->drawing);
    free(w->pixels);
    if (w->screen) {
        SDL_DestroyRenderer(w->screen);
    }
    SDL_Quit();
}

static int follow_size(window *w) {
    int width = 0, height = 0, units = 0;
    SDL_GetRendererOutputSize(w->screen, &width, &height);
    SDL_GetWindowSize(w->handle, &units, NULL);
    w->devices.density = units ? (double)width / units : 1;
    width = SDL_clamp(width, 1, CAROM_MAX_PICTURE_SIDE);
    height = SDL_clamp(height, 1, CAROM_MAX_PICTURE_SIDE);
    w->devices.size = (carom_vec){width, height};
    crm_app_set_density(w->session->app, w->devices.density);
    if (width == w->width && height == w->height) {
        return 0;
    }
    if (w->texture) {
        SDL_DestroyTexture(w->texture);
    }
    free(w->pixels);
    w->width = width;
    w->height = height;
    w->pixels = calloc((size_t)width * (size_t)height, sizeof *w->pixels);
    w->texture = SDL_CreateTexture(w->screen, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                   width, height);
    crm_app_resize(w->session->app, width, height);
    return w->pixels && w->texture ? 0
                                   : crm_fail("no memory for a window of %d by %d", width, height);
}

static void take_events(window *w) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool pressed = event.type == SDL_KEYDOWN && !event.key.repeat;
        if (event.type == SDL_QUIT ||
            (pressed && event.key.keysym.sym == SDLK_q && event.key.keysym.mod & KMOD_CTRL)) {
            w->closed = true;
        } else if (pressed && event.key.keysym.sym == SDLK_F11) {
            Uint32 full = SDL_GetWindowFlags(w->handle) & SDL_WINDOW_FULLSCREEN_DESKTOP;
            SDL_SetWindowFullscreen(w->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        } else {
            crm_pass_event(w->session->app, &w->devices, &event);
        }
    }
}

static void feed_speaker(const window *w) {
    float samples[2 * QUEUED_FRAMES];
    const Uint32 frame_bytes = 2 * sizeof *samples;
    Uint32 queued = w->speaker ? SDL_GetQueuedAudioSize(w->speaker) / frame_bytes : QUEUED_FRAMES;
    if (queued < QUEUED_FRAMES) {
        crm_app_mix(w->session->app, samples, (int32_t)(QUEUED_FRAMES - queued), SAMPLE_RATE);
        SDL_QueueAudio(w->speaker, samples, (QUEUED_FRAMES - queued) * frame_bytes);
    }
}

static int show_frame(window *w) {
    int status = crm_check_app(w->session, crm_app_draw(w->session->app, w->drawing));
    if (status) {
        return status;
    }
    if (carom_renderer_render(w->renderer, w->drawing, w->pixels, 4 * w->width)) {
        return crm_fail("out of memory");
    }
    SDL_UpdateTexture(w->texture, NULL, w->pixels, 4 * w->width);
    SDL_RenderCopy(w->screen, w->texture, NULL, NULL);
    SDL_RenderPresent(w->screen);
    return 0;
}

/* Returns whether the title, which names the game and its screen, has changed. */
static bool follow_title(const window *w) {
    const crm_app *app = w->session->app;
    const crm_game *game = crm_app_game(app);
    const char *screen = crm_app_screen(app);
    char title[TITLE_BYTES] = "Carom";
    if (game) {
        snprintf(title, sizeof title,
                 strcmp(screen, "playing") == 0 ? "%s - Carom" : "%s (%s) - Carom", game->title,
                 strcmp(screen, "over") == 0 ? "game over" : screen);
    }
    bool changed = strcmp(title, SDL_GetWindowTitle(w->handle)) != 0;
    if (changed) {
        SDL_SetWindowTitle(w->handle, title);
    }
    return changed;
}

/* For where presenting a frame does not wait for the display. */
static void wait_for_frame(const window *w, double began) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(w->handle), &mode);
    double period = 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : CRM_TICKS_A_SECOND);
    double left = 0.9 * period - (crm_now() - began);
    if (left > 0.002) {
        SDL_Delay((Uint32)(1000 * left));
    }
}

static int run(window *w, crm_scores *scores) {
    crm_app *app = w->session->app;
    double last = crm_now(), saved = last;
    bool muted = crm_app_muted(app);
    int status = follow_size(w);
    while (!status && !w->closed && !crm_interrupted() &&
           strcmp(crm_app_screen(app), "quit") != 0) {
        double now = crm_now();
        take_events(w);
        if (crm_app_muted(app) != muted) {
            muted = !muted;
            crm_remember_mute(scores, muted);
        }
        status = follow_size(w);
        status = status ? status : crm_check_app(w->session, crm_app_advance(app, now - last));
        status = status ? status : crm_follow_replay(w->session);
        last = now;
        feed_speaker(w);
        if (!status && !(SDL_GetWindowFlags(w->handle) & SDL_WINDOW_MINIMIZED)) {
            status = show_frame(w);
        }
        if (follow_title(w) || now - saved > SECONDS_BETWEEN_SAVES) {
            crm_save_scores(scores, app);
            saved = now;
        }
        wait_for_frame(w, now);
    }
    crm_save_scores(scores, app);
    return status;
}

int crm_play_in_window(crm_session *session, int32_t width, int32_t height, bool muted) {
    window w = {.session = session};
    int status = open_window(&w, width, height);
    if (!status) {
        crm_scores scores;
        crm_load_scores(&scores, session->app, session->name);
        crm_app_set_muted(session->app, muted || crm_was_muted(&scores));
        status = run(&w, &scores);
    }
    close_window(&w);
    return status;
}
