"""The file of best scores. The table here scores 700 for a press of Left."""

from pathlib import Path

import pytest
from desk import SCORES, best_scores, run, wait_for


@pytest.fixture
def table():
    path = Path("table.json")
    path.write_text((Path(__file__).parent / "data" / "table.json").read_text())
    return str(path.resolve())


def save(text):
    SCORES.parent.mkdir(parents=True)
    SCORES.write_bytes(text)


def score_and_quit(play, name):
    window = play(name)
    with window.holding("Left"):
        wait_for(lambda: window.best(str(Path(name).resolve())), "a score")
    return window.quit()


def test_a_table_is_known_by_its_full_path(play, table):
    score_and_quit(play, "./table.json")
    assert SCORES.read_text() == f"carom scores 1\n700 {table}\n"
    assert [path.name for path in SCORES.parent.iterdir()] == ["scores.txt"]


def test_a_lower_score_leaves_the_best(play, table):
    save(f"carom scores 1\n9000 {table}\n".encode())
    score_and_quit(play, "table.json")
    assert best_scores() == {table: 9000}


def test_a_damaged_file_loses_nothing(play, table):
    damaged = b"caro\xff\xfe scores\n120 classic\r\n\0\0 12\nmany pinball\n55 bubbles"
    save(damaged)
    score_and_quit(play, "table.json")
    assert SCORES.read_bytes() == b"carom scores 1\n" + damaged + f"\n700 {table}\n".encode()


def test_the_scores_of_release_1_1_0_are_kept(play, table):
    stored = (Path(__file__).parents[1] / "release" / "1.1.0" / "scores.txt").read_bytes()
    save(stored)
    assert "scores" not in score_and_quit(play, "table.json")
    assert SCORES.read_bytes() == stored + f"700 {table}\n".encode()


def test_a_later_version_is_left_alone(play, table):
    later = f"carom scores 2\n5 {table}\n".encode()
    save(later)
    assert "later release" in score_and_quit(play, "table.json")
    assert SCORES.read_bytes() == later


def test_a_folder_that_cannot_be_made_does_not_stop_the_game(play, table):
    Path("data").write_text("a file, where the folder should be")
    assert "best scores will not be kept" in play(table).quit()


def test_play_with_no_window_sets_no_best(table):
    Path("game.txt").write_text(f"carom recording 1\ngame 0 {table}\n0 left 0 0 0\nend 5 700\n")
    assert run("--inputs", "game.txt", "--no-window").returncode == 0
    assert not SCORES.exists()
