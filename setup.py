"""Builds the Python package: the C libraries with CMake, and cffi's view of them from the headers.

The libraries know nothing of Python, so one wheel serves every version of it.
"""

import os
import runpy
import subprocess
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).parent
WORK = "build/setuptools"
c_api = runpy.run_path(str(ROOT / "bindings" / "python" / "c_api.py"))


def cmake(*arguments: str | Path) -> None:
    subprocess.run(["cmake", *arguments], check=True)


class BuildWithLibraries(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        work, package = Path(WORK, "cmake"), Path(self.build_lib, "carom").resolve()
        options = ["PYTHON=ON", "TESTS=OFF", "INSTALL=OFF", "WINDOW=OFF", "MPI=OFF"]
        cmake("-S", ROOT, "-B", work, *(f"-DCAROM_{option}" for option in options))
        cmake("--build", work, f"-j{os.cpu_count()}", "--target", "carom_python", "carom_png")
        cmake("--install", work, "--component", "python", "--prefix", package, "--strip")

        ffi = c_api["read"]()
        ffi.set_source("carom._ffi", None)
        ffi.emit_python_code(str(package / "_ffi.py"))


setup(
    version=c_api["version"](),
    cmdclass={"build_py": BuildWithLibraries},
    options={"build": {"build_base": WORK}, "bdist_wheel": {"plat_name": sysconfig.get_platform()}},
)
