import gc

import carom
import numpy as np
import pytest


@pytest.fixture
def table():
    balls = [{"at": [x, 5], "r": 0.5} for x in (2, 5)]
    return carom.World(drag=2, bounds={"min": [0, 0], "max": [10, 10]}, circles=balls)


@pytest.mark.parametrize("threads", [1, 3])
def test_worlds_give_the_bits_and_events_that_they_would_alone(threads):
    world = carom.World("classic", threads=threads)
    observed = ["at", "fixture_offset", "hash"]
    batch = carom.Batch(world, 7, observe=observed, fixtures=["paddle"], events=["hit", "lost"])
    alone = [world.copy() for _ in batch]
    random, events = np.random.default_rng(1), 0
    for _ in range(25):
        controls, mask = random.uniform(-1, 1, 7), random.random(7) < 0.05
        batch.reset(mask)
        seen = batch.step(controls, steps=10)
        for i in range(7):
            alone[i] = world.copy() if mask[i] else alone[i]
            alone[i].press("paddle", controls[i])
            want = alone[i].run(10, events=["hit", "lost"])
            got = seen.events[seen.events["world"] == i]
            assert all(np.array_equal(got[name], want[name]) for name in want.dtype.names)
            assert f"{seen.hash[i]:016x}" == alone[i].hash()
            assert tuple(seen.fixture_offset[i, 0]) == alone[i].fixture_state("paddle").offset
            at = alone[i].circles().at if len(alone[i]) else [[np.nan, np.nan]]
            np.testing.assert_array_equal(seen.at[i], at)
        events += len(seen.events)
    assert events > 10


def test_a_reset_acts_and_renews_only_its_own_rows(table):
    batch = carom.Batch(table, 3, observe=["v", "steps"], circles=[1])
    seen = batch.step(steps=5)
    batch.reset([False, True, False], out=seen, ids=1, v=[[1, 0], [2, 0], [3, 0]])
    assert seen.steps.tolist() == [5, 0, 5] and seen.v[:, 0, 0].tolist() == [0, 2, 0]
    assert batch.reset().steps.tolist() == [0, 0, 0]


def test_timed_releases_count_and_a_world_can_be_taken_out():
    world = carom.World("galton")
    batch = carom.Batch(world, 2, observe=["id", "count"], width=500)
    seen = batch.step(steps=60)
    world.run(60)
    assert seen.count.tolist() == [len(world)] * 2 and seen.id[0, -1] == -1
    taken = batch[-1].copy()
    taken.run(60)
    world.run(60)
    assert taken.hash() == world.hash()


def test_one_world_is_changed_in_place_and_keeps_its_batch(table):
    batch = carom.Batch(table, 2)
    second = batch[1]
    second.gravity = (0, -1)
    assert np.sign(batch.step().v[:, 0, 1]).tolist() == [0, -1]
    del batch
    gc.collect()
    assert second.steps == 1


def test_variants_end_where_each_shot_would(table):
    shots = np.array([[2, 0], [12, 0.5], [0, 30]])
    ends = table.try_variants(0, v=shots, spin=1, observe=["at", "steps", "settled"])
    assert ends.settled.all() and table.steps == 0
    assert set(ends.events["world"]) == {1, 2}
    for shot, at, steps in zip(shots, ends.at, ends.steps, strict=True):
        alone = table.copy()
        alone.update(0, v=shot, spin=1)
        alone.run(steps)
        np.testing.assert_array_equal(alone.circles().at, at)


def test_variants_of_several_circles_stop_at_their_limit(table):
    ends = table.try_variants([0, 1], v=np.ones((4, 2, 2)), max_steps=3)
    assert ends.at.shape == (4, 2, 2) and not ends.settled.any()
    assert table.try_variants(0, v=np.empty((0, 2))).at.shape == (0, 2, 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda batch: batch.step([0, 0, 2]), "world 2"),
        (lambda batch: batch.step([0, 0]), "shape"),
        (lambda batch: batch.step(v=(1, 0)), "ids"),
        (lambda batch: batch.step(ids=0, r=[1, -1, 1]), "world 1: r"),
        (lambda batch: batch.step(ids=9, r=1), "no circle"),
        (lambda batch: batch.step(steps=-1), "steps"),
        (lambda batch: batch.reset([0, 2, 1]), "booleans"),
        (lambda batch: batch.reset(out=carom.Observations(at=np.empty(1))), "out.at"),
        (lambda batch: carom.Batch(batch[0].copy(), 2, observe=["place"]), "fixture_offset"),
        (lambda batch: carom.Batch(batch[0].copy(), 10**7), "1000000"),
    ],
)
def test_a_failure_names_its_cause_and_changes_nothing(table, call, cause):
    batch = carom.Batch(table, 3)
    with pytest.raises(carom.Error, match=cause):
        call(batch)
    assert {world.hash() for world in batch} == {table.hash()}
