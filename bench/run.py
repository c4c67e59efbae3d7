"""Runs the benchmark programs one after another, prints their figures and keeps them in a file."""

import argparse
import csv
import operator
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
SCRIPTS = {
    "python-pairs": [sys.executable, str(HERE / "python" / "pairs.py")],
    "python-periodic": [sys.executable, str(HERE / "python" / "periodic.py")],
    "python-batch": [sys.executable, str(HERE / "python" / "batch.py")],
    "js-everyday": ["node", str(HERE / "js" / "everyday.js")],
    "js-gas": ["node", str(HERE / "js" / "main.js")],
    "js-pachinko": ["node", str(HERE / "js" / "main.js")],
}
OPTIONS = {
    "peer": "in the everyday scenes, the only peer to run: box2d or chipmunk",
    "circles": "the size of the workloads that can have any",
    "runs": "repeat nothing more often than this",
    "threads": "for Carom in a world",
    "sample": "look for overlaps and escapes at every so many steps; 0 for never",
}
RELATIONS = {">=": operator.ge, "<=": operator.le, "<": operator.lt}


class Result(NamedTuple):
    workload: str
    figure: str
    value: str
    unit: str
    target: str

    def misses_target(self) -> bool:
        if not self.target:
            return False
        relation, bound = self.target.split(",")[0].split()
        return not RELATIONS[relation](float(self.value), float(bound))

    def __str__(self) -> str:
        value = float(self.value)
        shown = f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
        target = f"target {self.target}" if self.target else ""
        verdict = "  MISSED" if self.misses_target() else ""
        return f"  {self.figure:<46}{shown:>9} {self.unit:<8}{target}{verdict}".rstrip()


class Workload(NamedTuple):
    command: list[str]
    on_request: bool = False


def workloads(build: Path) -> Iterator[tuple[str, Workload]]:
    for program in sorted((build / "bench").glob("bench_*")):
        if program.is_file() and os.access(program, os.X_OK):
            for line in subprocess.check_output([program, "--list"], text=True).splitlines():
                name, _, remark = line.partition("\t")
                yield name, Workload([str(program)], on_request=bool(remark))
    for name, command in SCRIPTS.items():
        yield name, Workload(command)


def run(command: list[str], results: list[Result]) -> bool:
    heading = None
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            results.append(Result(*line.rstrip("\n").split("\t")))
            if results[-1].workload != heading:
                print(heading := results[-1].workload)
            print(results[-1], flush=True)
    return process.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help="default: all")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--alone", action="store_true", help="Carom on one thread, and no peers")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    for option, meaning in OPTIONS.items():
        parser.add_argument(f"--{option}", help=meaning)
    options = parser.parse_args()
    flags = [f"--{flag}" for flag in ("alone", "cpu") if getattr(options, flag)]
    values = [f"--{key}={value}" for key in OPTIONS if (value := getattr(options, key))]

    os.environ["CAROM_BUILD"] = str(options.build)
    programs = dict(workloads(options.build))
    if unknown := set(options.names) - set(programs):
        parser.error(f"no workload {', '.join(sorted(unknown))}; there are: {', '.join(programs)}")

    results: list[Result] = []
    failed = []
    for name in options.names or [name for name in programs if not programs[name].on_request]:
        own = [] if name in SCRIPTS else values
        if not run([*programs[name].command, *flags, *own, name], results):
            failed.append(name)

    path = options.build / "bench" / "results.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([Result._fields, *results])
    targets = [result for result in results if result.target]
    met = sum(not result.misses_target() for result in targets)
    print(f"\n{met} of {len(targets)} targets met. The figures are in {path}.")
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
