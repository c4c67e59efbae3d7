"""Draws Carom's speed and overlap beside its peers', from the results of `make bench`.

Usage: chart.py RESULTS.csv CHART.svg
"""

import csv
import sys
from collections import defaultdict
from typing import Any

import matplotlib.pyplot as plt

GROUND, RULE, TEXT, MUTED = "#0b0e1a", "#2c3556", "#eef2ff", "#8b93b5"
OURS, SLOWER, THEIRS = "#4fd8ff", "#ff5c8a", "#ffc857"
EVERYDAY, LARGE = "-2000", "-20000"
REMARKS = {
    "merge": "discrete stepping",
    "pachinko": "balls pass each other",
    "js-pachinko": "balls pass each other",
}

Results = dict[str, dict[str, float]]


def read(path: str) -> Results:
    results: Results = defaultdict(dict)
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            results[row["workload"]][row["figure"]] = float(row["value"])
    return results


def against_fastest_peers(results: Results) -> dict[str, float]:
    ratios = {}
    for workload, figures in results.items():
        races = [(ratio, name) for name, ratio in figures.items() if name.startswith("against ")]
        if races and workload != "everyday" and not workload.endswith((EVERYDAY, LARGE)):
            ratio, name = min(races)
            remark = f" ({REMARKS[workload]})" if workload in REMARKS else ""
            ratios[f"{workload}{remark} {name.split(',')[0]}"] = ratio
    return dict(sorted(ratios.items(), key=lambda item: item[1]))


def style(axes: Any, title: str, rows: int) -> None:
    axes.set(facecolor=GROUND, ylim=(rows - 0.4, -0.6))
    axes.set_title(title, loc="left", weight="bold", fontsize=11)
    axes.spines[:].set_visible(False)
    axes.tick_params(which="both", colors=MUTED, left=False)
    axes.tick_params(axis="y", labelcolor=TEXT)


def draw_ratios(axes: Any, title: str, ratios: dict[str, float]) -> None:
    """Bars grow from 1, to the left where Carom is slower."""
    values = list(ratios.values())
    colors = [OURS if value >= 1 else SLOWER for value in values]
    axes.barh(list(ratios), [value - 1 for value in values], left=1, color=colors, height=0.6)
    axes.axvline(1, color=MUTED, linewidth=0.8)
    for name, value in ratios.items():
        digits = 0 if value >= 10 else 1 if value >= 1 else 2
        axes.text(1.05 * max(value, 1), name, f"{value:.{digits}f}×", va="center", weight="bold")
    axes.set(xscale="log", xlim=(0.8 * min(1, *values), 2 * max(1, *values)))
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.xaxis.set_minor_formatter("")
    style(axes, title, len(ratios))


def draw_overlaps(axes: Any, scenes: Results) -> None:
    for engine, color, shift in (("Carom", OURS, -0.19), ("Box2D", THEIRS, 0.19)):
        depths = [figures[f"worst overlap, {engine}"] for figures in scenes.values()]
        rows = [row + shift for row in range(len(scenes))]
        bars = axes.barh(rows, depths, height=0.36, color=color, label=engine)
        axes.bar_label(bars, fmt="%.2f", color=color, fontsize=7.5, padding=3)
    axes.set(yticks=[], xmargin=0.15)
    axes.legend(facecolor=GROUND, edgecolor=RULE, loc="lower right")
    style(axes, "Worst overlap, in radii", len(scenes) + 1)


def main(path: str, chart: str) -> None:
    results = read(path)
    mean = results["everyday"].get("against Box2D, geometric mean")
    others = against_fastest_peers(results)
    if not mean or not others:
        sys.exit(f"{path} needs the workload `everyday` with Box2D, and another with a peer")
    scenes = {name: figures for name, figures in results.items() if name.endswith(EVERYDAY)}
    speeds = {name.removesuffix(EVERYDAY): scenes[name]["against Box2D"] for name in scenes}

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "carom", "text.color": TEXT})
    plt.rcParams["font.sans-serif"] = ["DejaVu Sans", "Verdana", "sans-serif"]
    heights = [0.9 + 0.32 * (len(scenes) + 1), 0.9 + 0.27 * len(others)]
    figure = plt.figure(figsize=(9, sum(heights)), layout="constrained", facecolor=GROUND)
    figure.get_layout_engine().set(w_pad=0.2, h_pad=0.15)
    top, bottom = figure.subfigures(2, height_ratios=heights, facecolor=GROUND)
    left, right = top.subplots(1, 2, width_ratios=(4, 3))
    draw_ratios(left, "Everyday scenes: speed against Box2D 3", speeds | {"geometric mean": mean})
    draw_overlaps(right, scenes)
    draw_ratios(bottom.subplots(), "Other workloads: speed against a peer", others)
    figure.savefig(chart, metadata={"Date": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
