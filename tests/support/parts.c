#include "support/parts.h"

#include <stdlib.h>

carom_fixture disc(double x, double y, double r) {
    carom_fixture fixture;
    carom_fixture_init(&fixture, sizeof fixture);
    fixture.at = (carom_vec){x, y};
    fixture.r = r;
    return fixture;
}

carom_fixture segment(double x0, double y0, double x1, double y1) {
    carom_fixture fixture = disc(0, 0, 0);
    fixture.shape = CAROM_SHAPE_SEGMENT;
    fixture.from = (carom_vec){x0, y0};
    fixture.to = (carom_vec){x1, y1};
    return fixture;
}

carom_id add_fixture(carom_world *world, carom_fixture fixture) {
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_fixture(world, &fixture, &id));
    return id;
}

int32_t add_material(carom_world *world, carom_material material) {
    int32_t number = 0;
    assert_ok(carom_world_add_material(world, &material, &number));
    return number;
}

carom_circle circle_of(carom_world *world, carom_id id) {
    CAROM_DECLARE(carom_circle, circle);
    assert_ok(carom_world_get_circle(world, id, &circle));
    return circle;
}

carom_stats stats_of(carom_world *world) {
    CAROM_DECLARE(carom_stats, stats);
    assert_ok(carom_world_get_stats(world, &stats));
    return stats;
}

uint64_t hash_of(carom_world *world) {
    uint64_t hash = 0;
    assert_ok(carom_world_hash(world, &hash));
    return hash;
}

int count_events(const carom_world *world, int32_t types) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    int matching = 0;
    for (int64_t i = 0; i < count; i++) {
        matching += (events[i].type & types) != 0;
    }
    return matching;
}

carom_fixture_state fixture_state_of(carom_world *world, carom_id id) {
    CAROM_DECLARE(carom_fixture_state, state);
    assert_ok(carom_world_get_fixture_state(world, id, &state));
    return state;
}

carom_world *restored_from(carom_world *world) {
    size_t size = 0;
    assert_ok(carom_world_save(world, NULL, 0, &size));
    void *bytes = malloc(size);
    assert_ok(carom_world_save(world, bytes, size, &size));
    carom_world *copy = NULL;
    assert_ok(carom_world_create(&copy, NULL, NULL));
    if (carom_world_restore(copy, bytes, size) != CAROM_OK) {
        fail_msg("%s", carom_world_error(copy));
    }
    free(bytes);
    return copy;
}
