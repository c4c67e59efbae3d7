"""Plots how the sizes in a cloud of coalescing drops spread over time.

Usage: python size_distribution.py [PICTURE]
"""

import sys

import carom
import matplotlib.pyplot as plt
import numpy as np

world = carom.World(
    dt=0.1,
    stepping="discrete",
    on_touch="merge",
    bounds={"min": [0, 0], "max": [3500, 3500], "sides": "wrap"},
    scatter=[{"count": 100_000, "r": [0.5, 2], "v": 2}],
)
edges = np.geomspace(0.5, 16, 51)
figure, axes = plt.subplots(layout="constrained")
for steps, shade in zip([0, 100, 200, 500, 1200], np.linspace(0, 0.85, 5), strict=True):
    world.run(steps)
    counts, _ = np.histogram(world.circles().r, edges)
    label = f"t = {world.time:g}: {len(world):,} drops"
    axes.stairs(counts, edges, label=label, color=plt.cm.viridis(shade), linewidth=2)
axes.set(xscale="log", yscale="log", xlabel="radius", ylabel="drops", title="A coalescing cloud")
axes.set_xticks([0.5, 1, 2, 4, 8, 16], ["0.5", "1", "2", "4", "8", "16"])
axes.legend(frameon=False)
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "size_distribution.png", dpi=150)
