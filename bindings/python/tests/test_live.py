"""Changing and asking a world that is running."""

import dataclasses
import math

import carom
import numpy as np
import pytest

BOX = {"min": [0, 0], "max": [10, 10]}


@pytest.fixture
def world():
    return carom.World(
        bounds=BOX,
        materials={"clay": {"restitution": 0, "friction": 0.5}},
        kinds={"cherry": {"r": 0.25, "color": "#ff0000"}, "plum": {"r": 0.4}},
        fixtures=[
            {"name": "peg", "shape": "disc", "at": [5, 2], "r": 1},
            {"name": "field", "shape": "disc", "at": [2, 8], "r": 1.5, "sensor": "center"},
            *({"name": "post", "shape": "disc", "at": [9, y], "r": 0.1} for y in (8, 9)),
        ],
        circles=[{"at": [5, 5], "r": 0.5}],
    )


def test_gravity_tilts_a_world_as_a_scene_would(world):
    world.gravity, world.dt = (2, 0), 0.01
    world.run(100)
    assert world.circle(0).at == pytest.approx((6, 5))
    assert (world.gravity, world.steps, world.time) == ((2, 0), 100, pytest.approx(1))


def test_settings_take_words_names_and_part_of_the_floor(world):
    world.configure(floor={"g": 9.8, "sliding": 0.2}, bounds_material="clay", solid="disc")
    world.configure(floor={"rolling": 0.01}, sides="wrap", sleeping=False)
    settings = world.settings()
    assert settings.floor == carom.Floor(9.8, 0.2, 0.01, 0)
    assert (settings.bounds_material, settings.solid, settings.sleeping) == (1, "disc", False)
    assert settings.sides == ("wrap",) * 4
    world.configure(floor=None, bounds_material=None)
    assert (world.settings().floor.g, world.settings().bounds_material) == (0, None)


def test_what_is_read_can_be_written_back(world):
    world.set_motion("peg", "steady", spin=1)
    world.set_zone("field", drag=2)
    world.set_touch("plum", "plum", "merge", into="cherry")
    before = world.hash()
    world.configure(**vars(world.settings()))
    world.set_material("clay", **dataclasses.asdict(world.material("clay")))
    world.set_motion("peg", **vars(world.motion("peg")))
    world.set_zone("field", **vars(world.zone("field")))
    world.set_touch("plum", "plum", **vars(world.touch("plum", "plum")))
    world.set_fixture("field", **vars(world.fixture("field")))
    assert world.hash() == before


def test_a_material_changes_the_next_bounce(world):
    world.set_material("default", restitution=0.5)
    world.update(0, v=(0, -4))
    (hit,) = world.run(40, events="hit")
    assert hit["v"] == pytest.approx([0, 2])
    assert world.add_material(kick=1) == len(world.materials()) - 1 == 2


def test_a_new_kind_brings_its_presets_but_for_what_is_given(world):
    world.update(0, kind="cherry")
    assert (world.circle(0).r, world.circle(0).color) == (0.25, 0xFF0000)
    world.update(0, kind="plum", r=0.3)
    assert world.circle(0).r == 0.3
    world.update(0, kind=world.add_kind(r=0.1, gravity_scale=-1))
    assert (world.circle(0).r, world.circle(0).gravity_scale) == (0.1, -1)
    assert [kind.r for kind in world.kinds()] == [0, 0.25, 0.4, 0.1]


def test_a_touch_rule_comes_and_goes(world):
    world.set_touch("cherry", "cherry", "merge", into="plum")
    world.add([[1, 1], [1.3, 1]], kind="cherry")
    assert world.step()["kind"].tolist() == [world.number("kind", "plum")]
    world.set_touch("cherry", "cherry", None)
    assert world.touch("cherry", "cherry").action is None


def test_an_attractor_pulls_until_it_goes(world):
    magnet = world.add_attractor((0, 5), 1)
    world.set_attractor(magnet, at=(10, 5))
    assert world.attractors() == {magnet: carom.Attractor((10, 5), 1, 0, 0)}
    world.run(10)
    world.remove_attractor(magnet)
    speed = world.circle(0).v[0]
    world.run(10)
    assert world.circle(0).v[0] == speed > 0


def test_a_swept_fixture_strikes_and_a_placed_one_does_not(world):
    twin = world.copy()
    twin.place("peg", (0, 1.6))
    assert len(twin.run(1, events="hit")) == 0
    world.place("peg", (0, 1.45))
    world.sweep("peg", (0, 1.55))
    world.step()
    assert world.circle(0).v == pytest.approx((0, 12))
    assert world.fixture_state("peg").offset == pytest.approx((0, 1.55))


def test_a_motion_is_changed_replaced_and_stopped(world):
    world.set_motion("peg", "steady", velocity=(1, 0), until=9)
    world.set_motion("peg", velocity=(-1, 0))
    assert world.motion("peg").until == 9
    world.run(30)
    world.set_motion("peg", "paddle", control=3, velocity=(0, 1))
    world.press(3, -1)
    world.run(30)
    world.set_motion("peg", "none")
    world.run(30)
    assert world.fixture_state("peg").offset == pytest.approx((-0.5, -0.5))
    assert world.control(3) == -1


def test_a_fixture_is_redefined(world):
    world.set_fixture("peg", shape="chain", points=[(0, 3), (10, 3)], r=0, only="cherry")
    fixture = world.fixture("peg")
    assert (fixture.points, fixture.only) == (((0, 3), (10, 3)), (1,))
    assert world.cast((5, 4), (0, -9), kind="cherry").distance == pytest.approx(1)
    assert world.cast((5, 4), (0, -9), kind="plum").side == 2


def test_a_zone_keeps_what_is_not_changed(world):
    world.set_zone("field", gravity=(0, 3))
    world.set_zone("field", floor={"sliding": 0.5})
    assert world.zone("field") == carom.Zone((0, 3), None, None, carom.Floor(None, 0.5, None, None))
    world.remove_zone("field")
    assert world.zone("field").gravity is None


def test_a_shared_name_stands_for_the_fixtures_that_are_left(world):
    world.remove_fixture(world.fixtures("post")[0])
    world.enable("post", False)
    assert world.fixtures("post") == [3] and not world.fixture("post").enabled
    world.remove_fixture("post")
    assert world.fixtures() == [0, 1]


def test_removing_a_shared_name_removes_them_all(world):
    world.remove_fixture("post")
    assert world.fixtures() == [0, 1]


def test_queries_find_what_is_there(world):
    assert [found.circle for found in world.overlap((5, 3.8), 1)] == [0, None]
    assert [found.fixture for found in world.overlap((2, 8), find="sensors")] == [1]
    assert world.cast((5, 9), (0, -9), 0.5).circle == 0
    assert world.cast((5, 9), (0, -9), ignore=0).at == pytest.approx((5, 3))
    assert world.cast((5, 9), (1, 0)) is None
    world.gravity = (0, -2)
    assert world.reach_line(0, (0, 4), (1, 0)).time == pytest.approx(1)
    assert world.reach_line(0, (0, 6), (1, 0)) is None


def test_a_resting_circle_presses_with_its_weight(world):
    world.update(0, at=(2, 0.5), mass=3, material="clay")
    world.gravity = (0, -10)
    world.run(120)
    (contact,) = world.contacts()
    assert (contact["circle"], contact["side"], world.settled) == (0, 2, True)
    assert contact["total_force"] == pytest.approx([0, 30], rel=1e-3, abs=1e-3)


def test_a_circle_grows_and_splits(world):
    world.reserve(10)
    world.resize(0, 1)
    part = world.split(0, share=0.125)
    assert world.circle(part).r == pytest.approx(0.5)
    world.configure(on_touch="merge")
    assert world.plan_merges("best")["r"] == pytest.approx([1])


def test_a_snapshot_is_restored_in_place(world):
    world.update(0, v=(3, 1), user=2**63)
    snapshot = world.save()
    world.run(50)
    later = world.hash()
    world.restore(snapshot)
    world.threads = 2
    world.run(50)
    assert (world.hash(), world.threads, world.circle(0).user) == (later, 2, 2**63)


def test_a_scene_tells_of_itself_and_takes_presses(tmp_path):
    paddle = {
        "shape": "disc",
        "at": [0, 0],
        "r": 1,
        "motion": {"control": "go", "velocity": [1, 0]},
    }
    rules = {"balls": 3, "on": [{"say": "hi", "once": True}, 0.5]}
    world = carom.World(title="Tiny", fixtures=[paddle], rules=rules)
    assert (world.section("rules"), world.section("art")) == (rules, None)
    world.set_presses([(0.5, "go", 1)])
    assert (world.info().title, world.info().pending_presses) == ("Tiny", 1)
    (tmp_path / "inputs.csv").write_text("time,control,value\n0.25,go,1\n")
    world.set_presses(tmp_path / "inputs.csv")
    assert world.presses() == [(0.25, 0, 1)]
    world.run(60)
    assert world.fixture_state(0).offset == pytest.approx((0.75, 0))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda world: world.configure(gravity=(0, 1), dt=-1), "dt"),
        (lambda world: world.configure(gravty=(0, 1)), "gravity"),
        (lambda world: world.configure(gravity=9.8), r"\(x, y\)"),
        (lambda world: world.configure(gravity=(0, math.nan)), "gravity"),
        (lambda world: world.configure(solid="cube"), "sphere"),
        (lambda world: world.configure(seed=-1), "seed"),
        (lambda world: world.configure(floor=3), "mapping"),
        (lambda world: world.set_material("clay", friction="high"), "number"),
        (lambda world: world.set_material("glass", friction=1), "glass"),
        (lambda world: world.set_motion("peg", spin=1), "type"),
        (lambda world: world.set_fixture("peg", color=0.5), "whole"),
        (lambda world: world.set_fixture("peg", points=np.zeros((2, 3))), "shape"),
        (lambda world: world.sweep("post", (1, 1)), "2 fixtures share"),
        (lambda world: world.split(0, share=2), "share"),
        (lambda world: world.circle(2**70), "whole"),
        (lambda world: world.restore(b"{}"), "snapshot"),
    ],
)
def test_a_failure_names_its_cause_and_changes_nothing(world, call, cause):
    before = world.hash()
    with pytest.raises(carom.Error, match=cause):
        call(world)
    assert world.hash() == before
