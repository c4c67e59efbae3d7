"""Every build gives the bits that the command line does. `make test-platforms` makes the builds."""

import json
import os
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
BUILD = Path(os.environ["CAROM_BUILD"])
GCC, CLANG, ARM = (BUILD / "platforms" / name / "resume" for name in ("gcc", "clang", "arm"))
PLATFORMS = {
    "gcc": [GCC],
    "gcc-scalar": ["env", "CAROM_SIMD=scalar", GCC],
    "gcc-baseline": ["env", "CAROM_SIMD=baseline", GCC],
    "clang": [CLANG],
    "arm": ["qemu-aarch64", ARM],
    "wasm": ["node", HERE / "resume.js"],
}
LEG = 40
STEPS = LEG * len(PLATFORMS)


def resume(platform, start, steps):
    done = subprocess.run([*PLATFORMS[platform], str(steps)], input=start, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr.decode().strip()


def carom_run(*arguments):
    command = [BUILD / "carom", "run", "--json", *map(str, arguments)]
    return json.loads(subprocess.check_output(command))


@pytest.fixture(scope="module", params=["merging", "impacts", "pile"])
def scene(request):
    return HERE / "scenes" / f"{request.param}.json"


@pytest.fixture(scope="module")
def start(scene, tmp_path_factory):
    snapshot = tmp_path_factory.mktemp("start") / "snapshot"
    carom_run(scene, "--steps", 0, "--save", snapshot)
    return snapshot.read_bytes()


@pytest.fixture(scope="module")
def final_hash(scene):
    summary = carom_run(scene, "--steps", STEPS)
    assert summary["hits"] + summary["merges"] > 100
    return summary["hash"]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_platform_ends_at_the_same_hash(platform, start, final_hash):
    assert resume(platform, start, STEPS)[1] == final_hash


def test_webassembly_reads_the_scene_to_the_same_bits(scene, final_hash):
    assert resume("wasm", scene.read_bytes(), STEPS)[1] == final_hash


@pytest.mark.parametrize("name", ["billiards", "cradle", "fruit", "galton", "pachinko", "pinball"])
def test_bundled_scenes_end_at_the_same_hash(name, tmp_path):
    carom_run(name, "--steps", STEPS, "--save", tmp_path / "middle")
    middle = (tmp_path / "middle").read_bytes()
    want = carom_run(tmp_path / "middle", "--steps", STEPS)["hash"]
    assert resume("wasm", middle, STEPS)[1] == want
    # These have the engine alone, so they release no timed circles.
    assert len({resume(platform, middle, STEPS)[1] for platform in ("gcc", "clang", "arm")}) == 1


def test_a_snapshot_is_handed_through_all_platforms_and_back(start, final_hash, tmp_path):
    snapshot = start
    for platform in PLATFORMS:
        snapshot, _ = resume(platform, snapshot, LEG)
    (tmp_path / "end").write_bytes(snapshot)
    assert carom_run(tmp_path / "end", "--steps", 0)["hash"] == final_hash
