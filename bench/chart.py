"""Draws how many times faster Carom was than each peer, from the results of `make bench`.

Usage: chart.py RESULTS.csv CHART.svg
"""

import csv
import sys

import matplotlib.pyplot as plt

GROUND, TEXT, MUTED, BAR, TARGET = "#0b0e1a", "#eef2ff", "#8b93b5", "#1d7fb0", "#ffc857"


def main(results: str, chart: str) -> None:
    with open(results, newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["figure"].startswith("against ")]
    rows = [row for row in rows if row["target"]]
    ratios = [float(row["value"]) for row in rows]
    targets = [float(row["target"].split(",")[0].split()[1]) for row in rows]
    names = [f"{row['workload']} {row['figure']}" for row in rows]

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "carom", "text.color": TEXT})
    size = (8, 1.4 + 0.36 * len(rows))
    figure, axes = plt.subplots(figsize=size, layout="constrained", facecolor=GROUND)
    figure.get_layout_engine().set(w_pad=0.2, h_pad=0.15)
    axes.barh(names, ratios, color=BAR, height=0.6)
    axes.scatter(targets, names, marker="|", s=300, color=TARGET, label="target", zorder=3)
    for name, ratio, target in zip(names, ratios, targets, strict=True):
        axes.text(1.08 * max(ratio, target), name, f"{ratio:.3g}×", va="center", weight="bold")
    limits = (min(1, 0.8 * min(ratios + targets)), 2 * max(ratios + targets))
    axes.set(xscale="log", xlim=limits, facecolor=GROUND)
    axes.set_title("Times faster than the peer, on one thread", loc="left", weight="bold")
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    axes.tick_params(which="both", colors=MUTED, left=False)
    axes.tick_params(axis="y", labelcolor=TEXT)
    axes.legend(frameon=False, loc="lower right", markerscale=0.7)
    figure.savefig(chart, metadata={"Date": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
