"""The libraries for Windows and macOS export the engine's API, and can fuse no multiply."""

import os
import re
import subprocess
from pathlib import Path

import pytest

PLATFORMS = Path(os.environ["CAROM_BUILD"]) / "platforms"
DLL = PLATFORMS / "windows" / "carom.dll"
DYLIB = PLATFORMS / "macos" / "libcarom.dylib"
MSVC_OBJECTS = PLATFORMS / "clang-cl" / "CMakeFiles" / "carom_exported.dir"


def output(*command):
    return subprocess.check_output(command, text=True)


@pytest.fixture(scope="module")
def api():
    library = PLATFORMS.parent / "libcarom.so"
    return set(output("nm", "-D", "--defined-only", "--format=just-symbols", library).split())


def test_the_dll_exports_the_api_and_needs_only_windows(api):
    listing = output("llvm-objdump", "--private-headers", DLL)
    assert set(re.findall(r"^ +\d+ +0x\w+ +(\w+)$", listing, re.MULTILINE)) == api
    assert set(re.findall(r"DLL Name: (\S+)", listing)) == {"KERNEL32.dll", "msvcrt.dll"}


def test_the_dylib_is_for_arm_and_exports_the_api(api):
    assert "mach-o arm64" in output("llvm-objdump", "--section-headers", DYLIB)
    symbols = output("llvm-nm", "--extern-only", "--defined-only", "-j", DYLIB).split()
    assert {name[1:] for name in symbols if not name.startswith("__")} == api


def test_objects_for_microsofts_target_export_the_api(api):
    listing = output("llvm-readobj", "--coff-directives", *MSVC_OBJECTS.rglob("*.obj"))
    assert set(re.findall(r"/EXPORT:(\w+)", listing)) == api


@pytest.mark.parametrize("driver", ["clang-cl", "clang-msvc"])
def test_microsofts_target_has_two_libraries_and_no_libm(driver):
    commands = output("ninja", "-C", PLATFORMS / driver, "-t", "commands")
    assert "carom.dll" in commands and "carom_static.lib" in commands
    assert "-ffp-contract=off" in commands and re.search(r" [-/]O[23] ", commands)
    assert not re.search(r"\s(-lm|-l?m\.lib|m\.lib)\s", commands)


@pytest.mark.parametrize("platform", ["windows", "macos", "clang-cl"])
def test_no_library_holds_a_fused_multiply(platform):
    files = {"windows": [DLL], "macos": [DYLIB], "clang-cl": MSVC_OBJECTS.rglob("*.obj")}[platform]
    code = output("llvm-objdump", "--disassemble", *files)
    assert "carom_world_advance" in code
    assert not re.findall(r"\t(?:v?fn?m(?:add|sub)\w*|fc?mla|fmls)[\s.]", code)
