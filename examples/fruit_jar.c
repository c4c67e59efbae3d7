/* A fruit-merging game with no physics of its own: two fruits of a kind become one of the next. */
#include "common.h"

enum {
    FRUITS = 6,
    DROPS = 60
};

static const char *const names[FRUITS] = {"cherry", "grape", "plum", "orange", "apple", "melon"};

static void define_fruits(carom_world *world, int32_t kinds[FRUITS]) {
    CAROM_DECLARE(carom_material, peel);
    peel.restitution = 0.1;
    peel.friction = 0.4;
    peel.rolling = 0.05;
    check(world, carom_world_set_material(world, 0, &peel));

    CAROM_DECLARE(carom_kind, fruit);
    fruit.r = 0.4;
    for (int i = 0; i < FRUITS; i++) {
        check(world, carom_world_add_kind(world, &fruit, &kinds[i]));
        fruit.r *= 1.35;
    }
    for (int i = 0; i + 1 < FRUITS; i++) {
        check(world,
              carom_world_set_touch(world, kinds[i], kinds[i], CAROM_TOUCH_MERGE, kinds[i + 1]));
    }
}

/* Half a second of play. Each merge scores the number of the kind that it makes. */
static int play(carom_world *world) {
    check(world, carom_world_advance(world, 30));
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    int points = 0;
    for (int64_t i = 0; i < count; i++) {
        points += events[i].type == CAROM_EVENT_MERGE ? events[i].kind : 0;
    }
    return points;
}

int main(void) {
    carom_world *world = walled_world(8, 20, 20);
    int32_t kinds[FRUITS];
    define_fruits(world, kinds);

    int score = 0;
    for (int drop = 0; drop < DROPS; drop++) {
        CAROM_DECLARE(carom_circle, fruit);
        fruit.kind = kinds[drop % 3];
        fruit.at = (carom_vec){1 + drop * 37 % 61 / 10.0, 18};
        check(world, carom_world_add_circle(world, &fruit, NULL));
        score += play(world);
    }
    while (!carom_world_settled(world) && carom_world_time(world) < 120) {
        score += play(world);
    }

    int32_t kind_of[DROPS];
    int64_t count = 0;
    CAROM_DECLARE(carom_columns, columns);
    columns.kind = kind_of;
    check(world, carom_world_read_circles(world, 0, &columns, DROPS, &count));
    printf("Score %d. The jar %s, with:", score,
           carom_world_settled(world) ? "has settled" : "still stirs");
    for (int64_t i = 0; i < count; i++) {
        printf(" %s", names[kind_of[i] - kinds[0]]);
    }
    printf("\n");
    carom_world_destroy(world);
}
