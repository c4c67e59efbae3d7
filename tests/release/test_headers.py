"""Each public header stands alone, in C and in C++."""

import shutil
import subprocess
from pathlib import Path

import pytest

HEADERS = sorted((Path(__file__).parents[2] / "include" / "carom").glob("*.h"))
# A later field could hide in padding, where a struct's size would not tell of it.
STRICT = ["-fsyntax-only", "-pedantic-errors", "-Wall", "-Wextra", "-Wpadded", "-Werror"]


@pytest.mark.parametrize(("compiler", "language"), [("cc", "c"), ("c++", "c++")])
def test_each_header_compiles_alone(compiler, language):
    if not shutil.which(compiler):
        pytest.skip(f"there is no {compiler}")
    assert HEADERS
    subprocess.run([compiler, "-x", language, f"-std={language}11", *STRICT, *HEADERS], check=True)
