"""Builds the Python package: the C library with CMake, and cffi's view of it from the headers."""

import os
import runpy
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).parent
c_api = runpy.run_path(str(ROOT / "bindings" / "python" / "c_api.py"))


class BuildLibrary(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        work = Path(self.build_temp)
        options = ["PYTHON=ON", "TESTS=OFF", "INSTALL=OFF", "WINDOW=OFF", "MPI=OFF"]
        flags = [f"-DCAROM_{option}" for option in options]
        jobs = f"-j{os.cpu_count()}"
        subprocess.run(["cmake", "-S", ROOT, "-B", work, *flags], check=True)
        subprocess.run(["cmake", "--build", work, jobs, "--target", "carom_python"], check=True)

        package = Path(self.get_ext_fullpath("carom._ffi")).parent
        shutil.copy(work / "bindings" / "python" / "libcarom_python.so", package)
        ffi = c_api["read"]()
        ffi.set_source("carom._ffi", None)
        ffi.emit_python_code(str(package / "_ffi.py"))


class BinaryDistribution(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


setup(
    version=c_api["version"](),
    distclass=BinaryDistribution,
    cmdclass={"build_ext": BuildLibrary},
    options={"build": {"build_base": "build/setuptools"}},
)
