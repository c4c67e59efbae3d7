/* Aim with the mouse, click to shoot, and break the pegs. docs/first-game.md explains it. */
#include <SDL.h>
#include <carom/carom.h>
#include <carom/draw_render.h>
#include <carom/draw_world.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const int WIDTH = 600, HEIGHT = 700;
static int balls = 8, score = 0;

static void require(int worked, const char *why) {
    if (!worked) {
        fprintf(stderr, "%s\n", why);
        exit(1);
    }
}

static void check(const carom_world *world, carom_status status) {
    require(status == CAROM_OK, carom_world_error(world));
}

static carom_world *make_board(void) {
    CAROM_DECLARE(carom_settings, settings);
    settings.gravity.y = 500;
    settings.max = (carom_vec){WIDTH, HEIGHT};
    settings.sides[CAROM_SIDE_XMIN] = settings.sides[CAROM_SIDE_XMAX] = CAROM_BOUND_WALL;
    settings.sides[CAROM_SIDE_YMAX] = CAROM_BOUND_OPEN;
    carom_world *world = NULL;
    require(!carom_world_create(&world, &settings, NULL), "no world");

    CAROM_DECLARE(carom_material, rubber);
    rubber.restitution = 0.85;
    check(world, carom_world_set_material(world, 0, &rubber));

    CAROM_DECLARE(carom_fixture, peg);
    peg.r = 11;
    peg.breaks_after = 1;
    for (int row = 0; row < 7; row++) {
        for (int x = 60 + 30 * (row % 2); x <= 540; x += 60) {
            peg.at = (carom_vec){x, 220 + 55 * row};
            peg.color = row % 2 ? CAROM_COLOR_CYAN : CAROM_COLOR_PINK;
            check(world, carom_world_add_fixture(world, &peg, NULL));
        }
    }

    CAROM_DECLARE(carom_motion, sway);
    sway.type = CAROM_MOTION_OSCILLATING;
    sway.amplitude.x = 240;
    sway.period = 6;
    CAROM_DECLARE(carom_fixture, cup);
    cup.at = (carom_vec){300, 655};
    cup.r = 36;
    cup.color = CAROM_COLOR_MINT;
    cup.sensor = CAROM_SENSOR_CENTER;
    cup.then = CAROM_THEN_REMOVE;
    cup.motion = &sway;
    check(world, carom_world_add_fixture(world, &cup, NULL));
    return world;
}

static carom_id shoot(carom_world *world, int x, int y) {
    CAROM_DECLARE(carom_circle, ball);
    ball.at = (carom_vec){300, 40};
    ball.r = 9;
    ball.color = CAROM_COLOR_TEXT;
    double angle = atan2(y - ball.at.y, x - ball.at.x);
    ball.v = (carom_vec){400 * cos(angle), 400 * sin(angle)};
    carom_id id = CAROM_NONE;
    check(world, carom_world_add_circle(world, &ball, &id));
    return id;
}

static void step(carom_world *world) {
    check(world, carom_world_step(world));
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (int64_t i = 0; i < count; i++) {
        score += events[i].type == CAROM_EVENT_HIT && events[i].fixture != CAROM_NONE;
        balls += events[i].type == CAROM_EVENT_LOST && events[i].fixture != CAROM_NONE;
    }
}

static void draw_aim(carom_drawing *drawing, carom_world *world, int x, int y) {
    carom_world *copy = NULL;
    check(world, carom_world_clone(world, &copy));
    CAROM_DECLARE(carom_path, path);
    check(copy, carom_world_predict(copy, shoot(copy, x, y), 60, CAROM_NONE, &path));
    for (int64_t i = 0; i < path.point_count; i += 2) {
        carom_vec at = path.points[i].at;
        carom_draw_round(drawing, CAROM_LOOK_BALL, at.x, at.y, i ? 2.5 : 9, CAROM_COLOR_GOLD);
    }
    carom_world_destroy(copy);
}

static void draw(carom_drawing *drawing, carom_world *world) {
    carom_drawing_begin(drawing, WIDTH, HEIGHT, CAROM_COLOR_GROUND);
    carom_draw_fixtures(drawing, world, 1);
    carom_draw_circles(drawing, world, CAROM_LOOK_BALL, NULL, 1);
    char text[64];
    snprintf(text, sizeof text, "Pegs %d   Balls %d", score, balls);
    carom_draw_text(drawing, text, 16, 32, 20, CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    if (balls + carom_world_circle_count(world) == 0) {
        carom_draw_text(drawing, "Game over", 300, 130, 48, CAROM_TEXT_CENTER, CAROM_COLOR_GOLD);
    }
}

int main(void) {
    carom_world *world = make_board();
    carom_drawing *drawing = NULL;
    carom_renderer *renderer = NULL;
    require(!carom_drawing_create(&drawing) && !carom_renderer_create(&renderer), "no memory");
    require(!SDL_Init(SDL_INIT_VIDEO), "SDL did not start");
    SDL_Window *window = SDL_CreateWindow("Pegs", 100, 50, WIDTH, HEIGHT, 0);
    SDL_Surface *frame = SDL_CreateRGBSurface(0, WIDTH, HEIGHT, 32, 0, 0, 0, 0);
    require(window && frame, SDL_GetError());

    for (int playing = 1; playing; SDL_Delay(8)) {
        while (carom_world_time(world) < SDL_GetTicks() / 1000.0) {
            step(world);
        }
        draw(drawing, world);
        int ready = balls > 0 && carom_world_circle_count(world) == 0, x = 0, y = 0;
        if (ready) {
            SDL_GetMouseState(&x, &y);
            draw_aim(drawing, world, x, y);
        }
        for (SDL_Event event; SDL_PollEvent(&event);) {
            playing &= event.type != SDL_QUIT;
            if (event.type == SDL_MOUSEBUTTONDOWN && ready) {
                shoot(world, event.button.x, event.button.y);
                balls--;
                ready = 0;
            }
        }
        require(!carom_renderer_render(renderer, drawing, frame->pixels, frame->pitch), "no frame");
        SDL_BlitSurface(frame, NULL, SDL_GetWindowSurface(window), NULL);
        SDL_UpdateWindowSurface(window);
    }
    printf("You broke %d pegs.\n", score);
    SDL_FreeSurface(frame);
    SDL_Quit();
    carom_renderer_destroy(renderer);
    carom_drawing_destroy(drawing);
    carom_world_destroy(world);
}
