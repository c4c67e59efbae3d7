import csv
import io
import json
import os
import statistics
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

VARY = ["--vary", "materials.peg.restitution=0.2,0.9", "--vary", "gravity=[0,-1], [1,-3]"]


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def run(row, *flags):
    sets = [f"--set={key}={row[key]}" for key in ("materials.peg.restitution", "gravity")]
    command = [os.environ["CAROM"], "run", "board.json", "--seed", row["seed"], *sets, *flags]
    return json.loads(subprocess.check_output([*command, "--json"]))


def test_each_row_is_the_summary_of_its_run(sweep):
    rows = table(sweep("--seeds", "7..8", *VARY))
    assert [(r["materials.peg.restitution"], r["gravity"], r["seed"]) for r in rows] == [
        (e, g, seed) for e in ("0.2", "0.9") for g in ("[0,-1]", "[1,-3]") for seed in "78"
    ]
    assert len({row["hash"] for row in rows}) == len(rows)
    for row in rows:
        summary = run(row)
        assert row["hash"] == summary["hash"]
        for key in ("steps", "circles", "merges", "kinetic", "largest_r"):
            assert float(row[key]) == summary[key]
        assert {name: int(row[f"counts.{name}"]) for name in summary["counts"]} == summary["counts"]


def test_threads_indexes_and_ranks_give_the_same_bytes(sweep, request):
    def outputs(runner, *flags):
        args = ["--seeds", "1..12", *VARY, "--histogram", "radii.csv", "--every", 20, *flags]
        return runner(*args), Path("radii.csv").read_text(), runner(*args, "--json")

    one = outputs(sweep, "--threads", 1)
    assert outputs(sweep, "--threads", 2) == one
    assert outputs(sweep, "--threads", 7, "--index", "quadtree") == one
    ranks = request.getfixturevalue("ranks")
    assert outputs(ranks) == one
    assert outputs(ranks, "--threads", 2) == one


@pytest.mark.parametrize(("seeds", "t"), [(2, 12.7062047), (5, 2.7764451), (30, 2.0452296)])
def test_intervals_follow_students_t(sweep, seeds, t):
    args = ["--seeds", f"1..{seeds}", "--vary", "on_touch=merge,pass", "--out", "rows.csv"]
    means = json.loads(sweep(*args, "--json", "--per", 30))["combinations"]
    rows = table(Path("rows.csv").read_text())
    assert [found["values"] for found in means] == [{"on_touch": "merge"}, {"on_touch": "pass"}]
    for found in means:
        own = [row for row in rows if row["on_touch"] == found["values"]["on_touch"]]
        for got, values in [
            (found["kinetic"], [float(row["kinetic"]) for row in own]),
            (found["counts"]['a,"b"'], [int(row['counts.a,"b"']) / 30 for row in own]),
        ]:
            mean, sd = statistics.mean(values), statistics.stdev(values)
            half = t * sd / seeds**0.5
            want = [mean, mean - half, mean + half, sd, min(values), max(values)]
            assert list(got.values()) == pytest.approx(want, abs=1e-6 * mean)


def test_one_seed_has_no_interval(sweep):
    circles = json.loads(sweep("--json"))["combinations"][0]["circles"]
    assert circles["low"] is None
    assert circles["mean"] == circles["max"]


def test_runs_stop_when_empty(sweep):
    rows = table(sweep("--seeds", "1..3", "--until", "empty", "--vary", "steps=5,100000"))
    assert [row["stopped"] for row in rows] == ["steps"] * 3 + ["empty"] * 3
    assert all(row["circles"] == "0" and int(row["steps"]) < 100000 for row in rows[3:])
    assert [row["steps"] for row in rows[:3]] == [row["scene.steps"] for row in rows[:3]]


def test_means_tell_of_runs_that_never_finished(sweep):
    args = ["--seeds", "1..3", "--until", "empty", "--vary", "steps=5,100000"]
    means = json.loads(sweep(*args, "--json", "--picture", "plot.svg"))["combinations"]
    assert [(found["unfinished"], found["limited"]) for found in means] == [(3, 0), (0, 0)]
    assert "3 of 6 runs unfinished" in Path("plot.svg").read_text()
    assert "3 of 6 runs unfinished" in sweep.call(*args).stderr
    text = sweep(*args, "--out", "rows.csv", timed=True)
    assert "steps=5\n  (3 of 3 runs unfinished: not empty" in text
    assert text.count("unfinished") == 1
    assert json.loads(sweep("--steps", 5, "--json"))["combinations"][0]["unfinished"] == 0


def test_means_tell_of_limited_runs_also_when_resumed(sweep):
    args = ["--seeds", "1..3", "--out", "rows.csv", "--resume"]
    sweep(*args)
    Path("rows.csv").write_text(Path("rows.csv").read_text().replace(",0,steps,", ",7,steps,", 2))
    assert json.loads(sweep(*args, "--json"))["combinations"][0]["limited"] == 2
    assert "2 of 3 runs limited" in sweep(*args)


def test_means_tell_when_the_seeds_changed_nothing(sweep):
    args = ["--seeds", "1..3", "--vary", "scatter[0].count=0,30"]
    means = json.loads(sweep(*args, "--json"))["combinations"]
    assert [found["identical"] for found in means] == [True, False]
    assert sweep(*args, "--out", "rows.csv").count("the seeds changed nothing") == 1
    assert "the seeds changed nothing" in sweep.call("--seeds", "1..2", scene="cradle").stderr
    assert sweep.call(scene="cradle").stderr == ""


def test_histograms_are_those_of_carom_run(sweep):
    flags = ["--every", "20", "--bin-width", "0.05"]
    row = table(sweep("--seeds", "3..4", *VARY, "--histogram", "all.csv", *flags))[-1]
    run(row, "--histogram", "one.csv", *flags)
    one, every = (table(Path(name).read_text()) for name in ("one.csv", "all.csv"))
    tags = {key: row[key] for key in ("seed", "materials.peg.restitution", "gravity")}
    assert every[-len(one) :] == [tags | bin_row for bin_row in one]
    assert {bin_row["step"] for bin_row in one} == {"0", "20", "40", "60"}


@pytest.mark.parametrize("flags", [[], ["--seeds", "1..3", *VARY], ["--show", "l*", *VARY]])
def test_pictures_and_the_table_for_people(sweep, flags):
    assert "counts.left" in sweep(*flags, "--out", "rows.csv", "--picture", "plot.svg")
    assert "left" in "".join(ElementTree.parse("plot.svg").getroot().itertext())
    sweep(*flags, "--picture", "plot.png")
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_scene_may_come_from_a_pipe(sweep):
    piped = sweep("--seeds", "1..3", scene="-", input=Path("board.json").read_text())
    assert piped == sweep("--seeds", "1..3")


def test_rows_and_means_have_the_seconds(sweep):
    args = ["--seeds", "1..3", "--vary", "drag=0,1", "--per", 30, "--out", "rows.csv", "--json"]
    means = json.loads(sweep(*args, timed=True))["combinations"]
    rows = table(Path("rows.csv").read_text())
    seconds = [float(row.pop("seconds")) for row in rows]
    assert min(seconds) > 0
    assert [found.pop("seconds")["max"] for found in means] == [max(seconds[:3]), max(seconds[3:])]
    assert json.loads(sweep(*args))["combinations"] == means
    assert table(Path("rows.csv").read_text()) == rows


@pytest.mark.parametrize(
    ("flags", "naming"),
    [
        (["--vary", "gravty=1,2"], "gravty"),
        (["--vary", "dt=0.1,0.2,-1"], "dt=-1"),
        (["--vary", "dt=0.1,,0.2"], "value 2 is empty"),
        (["--vary", "dt"], "PATH=V1,V2"),
        (["--vary", "dt=1", "--vary", "dt=2"], "twice"),
        (["--vary", "seed=1,2"], "--seeds"),
        (["--vary", "steps=1,2", "--steps", 3], "--steps"),
        (["--vary", "fixtures[0].name=a,b"], "name=b"),
        ([f"--vary=k{i}={','.join('1' * 10)}" for i in range(6)], "100000"),
        (["--seeds", "5..1"], "5..1"),
        (["--seeds", "1-5"], "1-5"),
        (["--seeds", "0..1e15"], "too many runs"),
        (["--show", "nothing"], "nothing"),
        (["--every", 5], "--histogram"),
        (["--picture", "plot.pdf"], "plot.pdf"),
        (["--histogram", "board.json"], "board.json"),
    ],
)
def test_bad_input_is_refused_before_any_run(sweep, flags, naming):
    Path("rows.csv").write_text("precious")
    sweep.refuses(*flags, "--out", "rows.csv", naming=naming)
    assert Path("rows.csv").read_text() == "precious"


def test_ranks_report_bad_input_once(ranks):
    ranks.refuses("--vary", "dt=0.1,-1", naming="dt=-1")


def test_ranks_join_through_a_port(sweep, ranks):
    ranks.launcher.insert(ranks.launcher.index("-launcher"), "-pmi-port")
    assert ranks("--seeds", "1..6") == sweep("--seeds", "1..6")


def test_tasks_that_srun_has_not_joined_are_refused(sweep):
    batch = os.environ | {"SLURM_PROCID": "0", "SLURM_NTASKS": "4"}
    assert sweep(env=batch) == sweep(env=batch | {"SLURM_STEP_NUM_TASKS": "1"}) == sweep()
    done = sweep.call("--out", "rows.csv", env=batch | {"SLURM_STEP_NUM_TASKS": "4"})
    assert (done.returncode, done.stdout, Path("rows.csv").exists()) == (1, "", False)
    assert "srun started 4 tasks" in done.stderr


def test_a_launcher_is_not_ignored_without_mpi(sweep):
    alone = sweep.folder / "carom"
    alone.write_bytes(Path(os.environ["CAROM"]).read_bytes())
    alone.chmod(0o755)
    launched = os.environ | {"PMI_RANK": "1", "PMI_SIZE": "3"}
    command = [alone, "sweep", "board.json"]
    done = subprocess.run(command, env=launched, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "without MPI" in done.stderr
