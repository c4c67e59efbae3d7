import copy
import pickle
import subprocess
import sys
from pathlib import Path

import carom
import numpy as np
import pytest

TABLE = {
    "gravity": [0, -10],
    "steps": 90,
    "bounds": {"min": [0, 0], "max": [10, 10]},
    "kinds": {"cherry": {"r": 0.25}},
    "fixtures": [{"name": "peg", "shape": "disc", "at": [5, 3], "r": 1}],
    "circles": [{"at": [5, 9.5], "r": 0.5}],
}


def test_a_fall_hits_the_peg_when_it_should():
    world = carom.World(TABLE)
    (hit,) = world.run(events=["hit"])
    assert (hit["type"], hit["circle"]) == ("hit", 0)
    assert world.name("fixture", hit["fixture"]) == "peg"
    assert hit["time"] == pytest.approx(1) and hit["speed"] == pytest.approx(10)
    assert hit["at"] == pytest.approx([5, 4])
    assert world.stats().steps == 90 and world.counts()["peg"]["hits"] == 1


def test_a_fixture_that_is_off_is_not_hit():
    world = carom.World(TABLE)
    world.enable("peg", False)
    world.run()
    assert world.counts()["peg"]["hits"] == 0


def test_fixtures_come_and_go():
    world = carom.World(TABLE)
    world.remove_fixture("peg")
    shelf = world.add_fixture({"shape": "segment", "from": (0, 2), "to": (10, 2)})
    assert world.run(events=["hit"])["fixture"].tolist() == [shelf]


@pytest.mark.parametrize("name", ["gravty", "time", "step"])
def test_an_attribute_cannot_be_set(name):
    with pytest.raises(AttributeError, match=name):
        setattr(carom.World(), name, (0, -10))


def test_a_subclass_has_attributes_of_its_own():
    class Game(carom.World):
        pass

    game = Game()
    game.score = 3
    assert game.score == 3


def test_a_control_moves_its_paddle():
    paddle = {"shape": "segment", "from": [0, 0], "to": [0, 2], "r": 0.1}
    paddle["motion"] = {"control": "go", "velocity": [3, 0]}
    world = carom.World(fixtures=[paddle], circles=[{"at": [1, 1], "r": 0.2}])
    world.press("go")
    world.run(30)
    assert world.circles().v[0] == pytest.approx([6, 0])


def test_files_keywords_and_overrides_make_scenes(tmp_path):
    (tmp_path / "drops.csv").write_text("x,y,r\n0,0,1\n1,0,1\n")
    (tmp_path / "scene.json").write_text('{"circles_from": "drops.csv"}')
    world = carom.World(tmp_path / "scene.json", {"merge.cascade": True}, on_touch="merge")
    assert world.step()["type"].tolist() == ["merge"]
    assert world.circles().r == pytest.approx([2 ** (1 / 3)])


def test_bundled_scenes_open_by_name():
    assert "galton" in carom.bundled_scenes()
    assert len(carom.World("demo")) == 20


def test_circles_go_in_and_come_out_as_arrays():
    world = carom.World(TABLE)
    ids = world.add([[1, 1], [2, 2], [3, 3]], kind="cherry", v=(1, 2), color=[1, 2, 3])
    world.update(ids[1:], spin=[4, 5])
    world.remove(0)
    world.push(ids[0], (world.circles().mass[0], 0))
    circles = world.circles()
    assert circles.id.tolist() == ids.tolist() == [1, 2, 3]
    assert circles.v.tolist() == [[2, 2], [1, 2], [1, 2]]
    assert circles.r.tolist() == [0.25] * 3
    assert circles.spin.tolist() == [0, 4, 5] and circles.color.tolist() == [1, 2, 3]


def test_a_prediction_comes_true_and_changes_nothing():
    world = carom.World(TABLE)
    before = world.hash()
    path = world.predict(0, 500, until="peg")
    assert world.hash() == before and path.reached and len(path.events) == 1
    world.run(len(path.time) - 1)
    np.testing.assert_array_equal(world.circles().at[0], path.at[-1])


@pytest.mark.parametrize("duplicate", [copy.copy, lambda world: pickle.loads(pickle.dumps(world))])
def test_a_copy_goes_on_bit_for_bit(duplicate):
    world = carom.World("galton")
    world.run(100)
    other = duplicate(world)
    world.run(100)
    assert other.hash() != world.hash()
    other.run(100)
    assert other.hash() == world.hash() and other.counts() == world.counts()


def test_pictures_are_png_and_svg(tmp_path):
    world = carom.World(TABLE)
    assert world._repr_png_().startswith(b"\x89PNG")
    world.picture(tmp_path / "table.svg")
    assert "<svg" in (tmp_path / "table.svg").read_text()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda world: world.add([[0, 0], [1, 1]], [1, -1]), carom.ArgumentError, "element 1"),
        (lambda world: world.add([0, 0], 1, colour=3), carom.ArgumentError, "color"),
        (lambda world: world.add([0, 0], kind="plum"), carom.NotFoundError, "plum"),
        (lambda world: world.remove([0, 7]), carom.NotFoundError, "element 1"),
        (lambda world: world.remove([0.5]), carom.ArgumentError, "whole numbers"),
        (lambda world: world.remove([False]), carom.ArgumentError, "real numbers"),
        (lambda world: world.run(-1), carom.ArgumentError, "negative"),
        (lambda world: world.picture("table.jpg"), carom.ArgumentError, ".png"),
        (lambda world: carom.World(gravty=[0, 1]), carom.FormatError, "gravity"),
        (lambda world: carom.World(world.save()[:-1]), carom.FormatError, "snapshot"),
        (lambda world: carom.World("absent.json"), carom.FileError, "absent.json"),
        (lambda world: carom.World("galtn"), carom.NotFoundError, "galton"),
    ],
)
def test_a_failure_names_its_cause_and_changes_nothing(call, error, cause):
    world = carom.World(TABLE)
    before = world.hash()
    with pytest.raises(error, match=cause):
        call(world)
    assert world.hash() == before


def test_the_example_plots_a_cloud(tmp_path):
    example = Path(__file__).parents[3] / "examples" / "size_distribution.py"
    subprocess.run([sys.executable, example, tmp_path / "sizes.svg"], check=True)
    assert "t = 200" in (tmp_path / "sizes.svg").read_text()
