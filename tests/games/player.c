#include "games/player.h"

player open_game(const char *name, uint64_t seed) {
    player p = {0};
    char message[CRM_MESSAGE_SIZE];
    const crm_game_setup setup = {.name = name, .seed = seed};
    if (crm_game_open(&p.game, &setup, message) != CAROM_OK) {
        fail_msg("%s", message);
    }
    return p;
}

void close_game(player *p) {
    p->game->rules->destroy(p->game);
}

void point_at(player *p, carom_vec pointer, uint32_t held) {
    const crm_input last = p->input;
    p->input = (crm_input){.held = held,
                           .pressed = held & ~last.held,
                           .released = last.held & ~held,
                           .pointer = pointer,
                           .pointer_moved = crm_distance(pointer, last.pointer) > 0};
    p->game->sound_count = 0;
    assert_ok(p->game->rules->tick(p->game, &p->input));
}

void hold_for(player *p, uint32_t held, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        point_at(p, p->input.pointer, held);
    }
}

void fly_autopilot(player *p) {
    crm_input chosen = p->input;
    p->game->rules->autopilot(p->game, &chosen);
    point_at(p, chosen.pointer, chosen.held);
}

void throw_circle(player *p, carom_id id, carom_vec at, carom_vec v) {
    carom_circle circle = crm_circle_of(p->game->world, id);
    circle.at = at;
    circle.v = v;
    assert_ok(carom_world_set_circle(p->game->world, id, &circle));
}
