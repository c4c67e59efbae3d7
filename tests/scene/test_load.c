#include "scenes.h"

#include <string.h>

static const double PI = 3.14159265358979323846;

static carom_fixture fixture_of(carom_scene *scene, carom_id id) {
    carom_fixture fixture;
    carom_fixture_init(&fixture, sizeof fixture);
    assert_ok(carom_world_get_fixture(carom_scene_world(scene), id, &fixture));
    return fixture;
}

static carom_settings settings_of(carom_scene *scene) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    assert_ok(carom_world_get_settings(carom_scene_world(scene), &settings));
    return settings;
}

TEST(settings_reach_the_world) {
    carom_scene *scene = scene_of(
        "{'title': 'T', 'dt': 0.5, 'steps': 7, 'seed': 3, 'stepping': 'discrete', 'drag': 2,"
        " 'gravity': [1, 2], 'solid': 'disc', 'on_touch': 'pass', 'surface_tension': 4,"
        " 'sleeping': false, 'merge': {'order': 'gain', 'cascade': true},"
        " 'view': {'min': [0, 1], 'max': [2, 3]}, 'materials': {'note': 1, 'wood': {}},"
        " 'bounds': {'min': [0, 0], 'max': [8, 9], 'material': 'wood',"
        "            'sides': {'xmin': 'wrap', 'xmax': 'wrap', 'ymax': 'open', 'note': []}}}");
    carom_settings got = settings_of(scene);
    assert_true(got.dt == 0.5 && got.drag == 2 && got.gravity.y == 2 && got.surface_tension == 4);
    assert_true(got.stepping == CAROM_STEPPING_DISCRETE && got.solid == CAROM_SOLID_DISC);
    assert_true(got.on_touch == CAROM_TOUCH_PASS && got.merge_order == CAROM_ORDER_GAIN);
    assert_true(got.cascade && !got.sleeping && got.bounds_material == 1 && got.max.y == 9);
    const int32_t sides[] = {CAROM_BOUND_WRAP, CAROM_BOUND_WRAP, CAROM_BOUND_WALL,
                             CAROM_BOUND_OPEN};
    assert_memory_equal(got.sides, sides, sizeof sides);
    carom_scene_info info = info_of(scene);
    assert_string_equal(info.title, "T");
    assert_true(info.steps == 7 && info.seed == 3 && info.y_down);
    assert_true(info.has_view && info.view_min.y == 1 && info.view_max.x == 2);
    carom_scene_destroy(scene);
}

TEST(a_circle_overrides_its_kind) {
    carom_scene *scene = scene_of(
        "{'materials': {'soft': {}}, 'kinds': {'plum': {'r': 2, 'mass': 3, 'v': [4, 5], 'spin': 6,"
        " 'color': '#0A0b0c', 'material': 'soft', 'gravity_scale': -1}}, 'circles': ["
        " {'kind': 'plum', 'at': [0, 0]}, {'kind': 'plum', 'at': [9, 0], 'r': 1, 'v': [0, 0]}]}");
    carom_circle plain = circle_of(scene, 0);
    assert_true(plain.r == 2 && plain.mass == 3 && plain.v.y == 5 && plain.spin == 6);
    assert_true(plain.color == 0x0a0b0c && plain.material == 1 && plain.gravity_scale == -1);
    carom_circle changed = circle_of(scene, 1);
    assert_true(changed.r == 1 && changed.v.x == 0 && changed.kind == 1 && changed.mass == 3);
    carom_scene_destroy(scene);
}

static const char TABLE[] =
    "{'kinds': {'ball': {}}, 'materials': {'peg': {'restitution': 0.5}}, 'fixtures': ["
    " {'name': 'peg', 'shape': 'disc', 'at': [0, 0], 'r': 1, 'material': 'peg', 'only': ['ball']},"
    " {'shape': 'arc', 'at': [9, 0], 'r': 2, 'degrees': [-90, 180], 'one_way': [0, 1]},"
    " {'name': 'peg', 'shape': 'chain', 'points': [[0, 5], [1, 5], [1, 6]], 'closed': true,"
    "  'sensor': 'center'},"
    " {'name': 'a.b', 'shape': 'segment', 'from': [0, 9], 'to': [1, 9], 'r': 0.2, 'r_to': 0.1,"
    "  'motion': {'control': 'flip', 'pivot': [0, 9], 'swing_degrees': -45, 'inertia': 1,"
    "             'torque': 2, 'return_torque': 3}},"
    " {'shape': 'segment', 'from': [5, 9], 'to': [6, 9], 'motion': {'control': 'right',"
    "  'reverse_control': 'flip', 'velocity': [1, 0], 'travel': [-1, 2]}}]}";

TEST(fixtures_reach_the_world) {
    carom_scene *scene = scene_of(TABLE);
    carom_fixture got = fixture_of(scene, 0);
    assert_true(got.material == 1 && got.only_count == 1 && got.only[0] == 1);
    got = fixture_of(scene, 1);
    assert_true(got.angle_from == -PI / 2 && got.angle_to == PI && got.one_way.y == 1);
    got = fixture_of(scene, 2);
    assert_true(got.point_count == 3 && got.closed && got.sensor == CAROM_SENSOR_CENTER);
    got = fixture_of(scene, 3);
    assert_true(got.r_to == 0.1 && got.motion->type == CAROM_MOTION_FLIPPER);
    assert_true(got.motion->swing == -PI / 4 && got.motion->return_torque == 3);
    got = fixture_of(scene, 4);
    assert_true(got.motion->type == CAROM_MOTION_PADDLE && got.motion->travel_max == 2);
    assert_true(got.motion->control == 1 && got.motion->reverse_control == 0);
    carom_scene_destroy(scene);
}

TEST(names_are_found_both_ways) {
    carom_scene *scene = scene_of(TABLE);
    assert_int_equal(carom_scene_find(scene, CAROM_NAMED_FIXTURE, "peg", 0), 0);
    assert_int_equal(carom_scene_find(scene, CAROM_NAMED_FIXTURE, "peg", 1), 2);
    assert_int_equal(carom_scene_find(scene, CAROM_NAMED_FIXTURE, "peg", 3), CAROM_NONE);
    assert_int_equal(carom_scene_find(scene, CAROM_NAMED_KIND, "default", 0), 0);
    assert_null(carom_scene_name(scene, CAROM_NAMED_FIXTURE, 1));
    assert_null(carom_scene_name(scene, 99, 0));
    assert_string_equal(carom_scene_name(scene, CAROM_NAMED_CONTROL, 1), "right");
    assert_int_equal(carom_scene_defined(scene, CAROM_NAMED_CONTROL), 2);
    carom_scene_destroy(scene);
}

static carom_status add_fixture(carom_scene *scene, const char *json, carom_id *id) {
    return carom_scene_add_fixture(scene, quoted(json), strlen(json), id);
}

TEST(a_fixture_is_added_whole_or_not_at_all) {
    carom_scene *scene = scene_of(TABLE);
    carom_fixture nameless = fixture_of(scene, 1);
    assert_ok(carom_world_add_fixture(carom_scene_world(scene), &nameless, NULL));
    carom_id id = 0;
    assert_int_equal(add_fixture(scene,
                                 "{'shape': 'disc', 'at': [0, 0], 'r': 1, 'name': 'bad', 'motion':"
                                 " {'control': 'new', 'velocity': [1, 0], 'travel': 3}}",
                                 &id),
                     CAROM_ERROR_FORMAT);
    assert_contains(carom_scene_error(scene), "motion.travel");
    assert_int_equal(carom_scene_find(scene, CAROM_NAMED_CONTROL, "new", 0), CAROM_NONE);
    assert_ok(add_fixture(scene, "{'shape': 'disc', 'at': [0, 0], 'r': 1, 'name': 'late'}", &id));
    assert_int_equal(id, 6);
    assert_int_equal(carom_scene_find(scene, CAROM_NAMED_FIXTURE, "late", 0), 6);
    assert_int_equal(carom_scene_find(scene, CAROM_NAMED_FIXTURE, "peg", 1), 2);
    carom_scene_destroy(scene);
}

TEST(overrides_follow_positions_and_names) {
    carom_scene *scene = scene_with(TABLE, "fixtures.peg.enabled=false");
    assert_true(!fixture_of(scene, 0).enabled && fixture_of(scene, 1).enabled &&
                !fixture_of(scene, 2).enabled);
    carom_scene_destroy(scene);
    const char *spellings[] = {"fixtures[3].to[0]=.5", "fixtures.3.to.0=0.5",
                               "fixtures[a.b].to=[0.5,9]"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        scene = scene_with(TABLE, spellings[i]);
        assert_near(fixture_of(scene, 3).to.x, 0.5, 0);
        carom_scene_destroy(scene);
    }
    scene = scene_with("{}", "merge.order=best");
    assert_int_equal(settings_of(scene).merge_order, CAROM_ORDER_BEST);
    carom_scene_destroy(scene);
}

TEST(mistakes_are_named) {
    static const char *const cases[][3] = {
        {"{'gravty': [0, 1]}", NULL, "gravty: unknown key; the nearest known one is \"gravity\""},
        {"{'circles': [{'at': [0, 0], 'radius': 1}]}", NULL,
         "circles[0].radius: unknown key; the nearest known one is \"r\""},
        {"{'circles': [{'at': [0, 0], 'velocity': 1}]}", NULL, "is \"v\""},
        {"{'circles': [{'at': [0, 0]}]}", NULL, "circles[0]: needs \"r\""},
        {"{'circles': [{'at': [0, 1e31], 'r': 1}]}", NULL, "circles[0].at[1]: must be from"},
        {"{'circles': [{'at': [0, 0], 'r': 1, 'mass': 0}]}", NULL, "mass: must be above 0"},
        {"{'circles': [{'at': [0, 0], 'r': 1, 'color': 'red'}]}", NULL, "not \"red\""},
        {"{'dt': 1,\n'dt': 2}", NULL, "line 2"},
        {"{'steps': 1.5}", NULL, "steps: must be a whole number"},
        {"{'format': 2, 'later': 0}", NULL, "format: this release reads format 1"},
        {"{'solid': 'cube'}", NULL, "\"sphere\" or \"disc\", not \"cube\""},
        {"{'bounds': {'min': [0, 0], 'max': [-1, 1]}}", NULL, "bounds: \"min\" lies beyond"},
        {"{'fixtures': [{'shape': 'disc', 'at': [0, 0], 'r': 1, 'to': [1, 1]}]}", NULL,
         "fixtures[0].to"},
        {"{'fixtures': [{'shape': 'chain', 'points': []}]}", NULL, "fixtures[0]: "},
        {"{'kinds': {'plum': {}}, 'touch': [{'between': ['plum', 'plun'], 'do': 'pass'}]}", NULL,
         "touch[0].between[1]: no kind is called \"plun\"; the nearest name is \"plum\""},
        {"{'scatter': [{'count': 1, 'r': 1}]}", NULL, "scatter[0]: needs \"region\""},
        {"[]", NULL, "must be a JSON object"},
        {TABLE, "materials.pge.restitution=1", "the nearest name is \"peg\""},
        {TABLE, "fixtures.pge.r=1", "the nearest name is \"peg\""},
        {TABLE, "fixtures[5].r=1", "fixtures: has no [5]"},
        {TABLE, "gravity[1]=1", "gravity: is not in the scene"},
        {TABLE, "dt", "PATH=VALUE"},
        {TABLE, "dt=fast", "dt: must be a number, not \"fast\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        carom_scene *scene = NULL;
        carom_message message;
        assert_int_equal(try_scene(&scene, cases[i][0], cases[i][1], &message), CAROM_ERROR_FORMAT);
        assert_contains(message.text, cases[i][2]);
        assert_null(scene);
    }
}

TEST(nesting_has_a_limit) {
    for (int depth = CAROM_MAX_NESTING; depth <= CAROM_MAX_NESTING + 1; depth++) {
        char json[256] = "{'art':";
        char *end = json + strlen(json);
        memset(end, '[', (size_t)depth);
        memset(end + depth, ']', (size_t)depth);
        end[2 * depth] = '}';
        carom_scene *scene = NULL;
        assert_int_equal(try_scene(&scene, json, NULL, NULL),
                         depth > CAROM_MAX_NESTING ? CAROM_ERROR_LIMIT : CAROM_OK);
        carom_scene_destroy(scene);
    }
}

TEST(sections_are_kept_with_their_paths) {
    carom_scene *scene = scene_of("{'rules': {'on': [{'note': 0, 'score': 5, 'lamp': 'x'}]}}");
    assert_null(carom_scene_section(scene, "art"));
    const carom_node *rule =
        carom_node_at(carom_node_get(carom_scene_section(scene, "rules"), "on"), 0);
    assert_int_equal(carom_node_count(rule), 2);
    int64_t score = 1;
    carom_message message;
    assert_ok(carom_node_integer(carom_node_get(rule, "bonus"), 0, 9, &score, &message));
    assert_int_equal(score, 1);
    assert_ok(carom_node_integer(carom_node_get(rule, "score"), 0, 9, &score, &message));
    assert_int_equal(score, 5);
    assert_int_equal(carom_node_allow(rule, "score lamps", &message), CAROM_ERROR_FORMAT);
    assert_contains(message.text,
                    "rules.on[0].lamp: unknown key; the nearest known one is \"lamps\"");
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_reach_the_world),
        cmocka_unit_test(a_circle_overrides_its_kind),
        cmocka_unit_test(fixtures_reach_the_world),
        cmocka_unit_test(names_are_found_both_ways),
        cmocka_unit_test(a_fixture_is_added_whole_or_not_at_all),
        cmocka_unit_test(overrides_follow_positions_and_names),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(sections_are_kept_with_their_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
