"""Installs each package outside the checkout and simulates with it. See `make test-packages`.

The git URL is this checkout's, so those tests see only what has been committed.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ["CAROM_BUILD"])
HIT = "hit at 1.000000\n"
POTTED = "ball 1 potted, as foreseen, in 8 worlds\n"

IN_PYTHON = """
import carom
for event in carom.World("fall.json").run(events=["hit"]):
    print(f"hit at {event['time']:.6f}")
"""
WITHOUT_PNG = """
import carom
world = carom.World("demo")
world.picture("demo.svg")
assert world._repr_png_() is None and "<svg" in world._repr_svg_()
try:
    world.picture("demo.png")
except carom.Error as error:
    print(error)
"""
IN_TYPESCRIPT = """
import { World, type WorldEvent } from "carom";
using world = new World(SCENE);
const events: WorldEvent[] = world.run(undefined, ["hit"]);
for (const event of events) console.log(`hit at ${event.time.toFixed(6)}`);
"""


def run(*command, **variables):
    done = subprocess.run(command, env={**os.environ, **variables}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def package(pattern):
    return max((BUILD / "packages").glob(pattern), key=os.path.getmtime)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    shutil.copy(HERE / "fall.json", tmp_path)


@pytest.fixture(scope="module", params=["cmake-install", "deb"])
def prefix(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    if request.param == "deb":
        run("dpkg", "--extract", package("*.deb"), folder)
        return folder / "usr"
    run("cmake", "--install", BUILD, "--prefix", folder)
    return folder


def test_the_deb_names_what_it_needs():
    assert "libjansson" in run("dpkg", "--field", package("*.deb"), "Depends")


def test_the_npm_package_has_the_version_of_the_headers():
    version = json.loads((ROOT / "package.json").read_text())["version"]
    assert run(BUILD / "carom", "--version").split() == ["carom", version]


def test_the_command_runs_with_its_scenes(prefix):
    assert json.loads(run(prefix / "bin/carom", "run", "fall.json", "--json"))["hits"] == 1
    assert json.loads(run(prefix / "bin/carom", "run", "galton", "--json"))["hits"] > 0


def test_the_manual_has_every_command_and_option(prefix):
    manual = (prefix / "share/man/man1/carom.1").read_text().replace("\\-", "-")
    commands = re.findall(r"^  (\w+) ", run(prefix / "bin/carom", "--help"), re.MULTILINE)
    assert "run" in commands
    for command in commands:
        assert f"carom {command}" in manual
        options = re.findall(r"--[a-z-]+", run(prefix / "bin/carom", command, "--help"))
        assert [option for option in options if option not in manual] == []


def test_libraries_have_sonames_and_export_only_the_api(prefix):
    libraries = list(prefix.rglob("lib*.so"))
    assert len(libraries) == 4
    for library in libraries:
        assert re.search(rf"SONAME +{library.name}\.\d+\n", run("objdump", "-p", library))
        symbols = run("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
        assert symbols and all(symbol.startswith("carom_") for symbol in symbols)


def test_each_header_is_installed_and_stands_alone(prefix):
    headers = [prefix / path.relative_to(ROOT) for path in ROOT.glob("include/carom/*.h")]
    for language in (["-xc", "-std=c11"], ["-xc++", "-std=c++11"]):
        assert (
            run("cc", *language, "-fsyntax-only", "-Wall", "-Wpedantic", "-Werror", *headers) == ""
        )


@pytest.mark.parametrize("static", [False, True])
def test_pkg_config(prefix, static):
    folder = next(prefix.rglob("pkgconfig"))
    asked = ["--static", "carom"] if static else ["carom-scene"]
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", *asked, PKG_CONFIG_PATH=folder))
    run("cc", HERE / "fall.c", *flags, *["-static"] * static)
    assert run("./a.out", LD_LIBRARY_PATH=folder.parent) == HIT


def test_find_package_from_cpp(prefix):
    run("cmake", "-S", HERE / "installed", "-B", ".", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", ".")
    assert run("./fall") == run("./fall_static") == HIT


def test_fetch_content_needs_only_a_c_compiler():
    commit = run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
    source = [f"-DCAROM_URL={ROOT.as_uri()}", f"-DCAROM_COMMIT={commit}"]
    absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("PkgConfig", "Threads")]
    run("cmake", "-S", HERE / "fetched", "-B", ".", *source, *absent, CXX="false")
    run("cmake", "--build", ".", "-j2")
    assert run("./fall") == HIT


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip(source):
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
    python = "venv/bin/python"
    wanted = package("*.whl") if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(python, "-m", "pip", "install", "--no-index", "--no-build-isolation", wanted)
    assert run(python, "-c", IN_PYTHON) == HIT
    assert run(python, HERE / "pool.py") == POTTED
    assert list(Path("venv").rglob("carom/py.typed"))


def test_the_wheel_serves_any_python_and_needs_only_the_c_library():
    assert "-py3-none-linux" in package("*.whl").name
    run(sys.executable, "-m", "zipfile", "--extract", package("*.whl"), ".")
    found = re.findall(r"(\S+) => (\S+)", run("ldd", "carom/libcarom_python.so"))
    outside = {name for name, path in found if Path(path).resolve().parent != Path.cwd() / "carom"}
    assert outside == {"libc.so.6", "libm.so.6"}
    assert len(list(Path("carom").glob("*.copyright"))) == len(found) - len(outside)

    Path("carom/libcarom_png.so").unlink()
    assert run(sys.executable, "-c", WITHOUT_PNG).startswith("PNG needs Cairo")
    assert "<svg" in Path("demo.svg").read_text()


@pytest.mark.parametrize("source", ["tarball", "git"])
def test_npm(source):
    Path("package.json").write_text('{"type": "module"}')
    wanted = package("*.tgz") if source == "tarball" else f"git+{ROOT.as_uri()}"
    run("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", wanted)
    Path("fall.ts").write_text(IN_TYPESCRIPT.replace("SCENE", Path("fall.json").read_text()))
    settings = ["--strict", "--module", "nodenext", "--target", "es2022"]
    run(ROOT / "node_modules/.bin/tsc", *settings, "fall.ts")
    assert run("node", "fall.js") == HIT
    shutil.copy(HERE / "pool.js", ".")
    script = (
        'import("./pool.js").then(async ({ play }) => console.log(play(await import("carom"))))'
    )
    assert run("node", "--eval", script) == POTTED
