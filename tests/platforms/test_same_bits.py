"""Every build gives the bits that the command line does. `make test-platforms` makes the builds."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
BUILD = Path(os.environ["CAROM_BUILD"])
GCC = BUILD / "tests" / "platforms" / "resume"  # the default compiler's, which is GCC on Debian
CLANG, ARM = (BUILD / "platforms" / name / "resume" for name in ("clang", "arm"))
OVERRULED = {
    name: [BUILD / "platforms" / name / "resume"] for name in ("fma", "fast-gcc", "fast-clang")
}
PLATFORMS = {
    "gcc": [GCC],
    "gcc-scalar": ["env", "CAROM_SIMD=scalar", GCC],
    "gcc-baseline": ["env", "CAROM_SIMD=baseline", GCC],
    "clang": [CLANG],
    "arm": ["qemu-aarch64", ARM],
    "windows": ["wine", BUILD / "platforms" / "windows" / "resume.exe"],
    "wasm": ["node", HERE / "resume.js"],
    **OVERRULED,
}
LEG = 40
STEPS = LEG * len(PLATFORMS)


def resume(platform, start, steps):
    done = subprocess.run([*PLATFORMS[platform], str(steps)], input=start, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr.decode().split()[-1]


def carom_run(*arguments):
    command = [BUILD / "carom", "run", "--json", *map(str, arguments)]
    return json.loads(subprocess.check_output(command))


@pytest.fixture(scope="module", params=["merging", "impacts", "pile", "starts"])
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


@pytest.mark.parametrize(
    "name", ["billiards", "cradle", "fruit", "galton", "golf", "marbles", "pachinko", "pinball"]
)
def test_bundled_scenes_end_at_the_same_hash(name, tmp_path):
    carom_run(name, "--steps", STEPS, "--save", tmp_path / "middle")
    middle = (tmp_path / "middle").read_bytes()
    want = carom_run(tmp_path / "middle", "--steps", STEPS)["hash"]
    assert resume("wasm", middle, STEPS)[1] == want
    # These have the engine alone, so they release no timed circles.
    native = ["gcc", "clang", "arm", "windows", *OVERRULED]
    assert len({resume(platform, middle, STEPS)[1] for platform in native}) == 1


@pytest.mark.parametrize("name", OVERRULED)
def test_no_build_holds_a_fused_multiply(name):
    code = subprocess.check_output(["objdump", "--disassemble", *OVERRULED[name]], text=True)
    assert "carom_world_advance" in code
    assert not re.findall(r"\t(?:v?fn?m(?:add|sub)\w*|fc?mla|fmls)\s", code)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_subnormal_numbers_are_not_flushed_to_zero(platform, tmp_path):
    crawling = {"sleeping": False, "circles": [{"at": [0, 0], "r": 1, "v": [1e-307, 0]}]}
    (tmp_path / "scene").write_text(json.dumps(crawling))
    carom_run(tmp_path / "scene", "--steps", 0, "--save", tmp_path / "start")
    want = carom_run(tmp_path / "start", "--steps", LEG)["hash"]
    assert resume(platform, (tmp_path / "start").read_bytes(), LEG)[1] == want


def test_a_snapshot_is_handed_through_all_platforms_and_back(start, final_hash, tmp_path):
    snapshot = start
    for platform in PLATFORMS:
        snapshot, _ = resume(platform, snapshot, LEG)
    (tmp_path / "end").write_bytes(snapshot)
    assert carom_run(tmp_path / "end", "--steps", 0)["hash"] == final_hash
