"""Chooses a pool shot, foresees it, plays it, and steps a batch."""

import carom

pocket = {"shape": "disc", "at": (2, 1), "r": 0.1, "sensor": "center"}
world = carom.World(
    floor={"g": 9.8, "sliding": 0.2, "rolling": 0.02, "spinning": 0.05},
    bounds={"min": (0, 0), "max": (2, 1)},
    fixtures=[pocket],
    circles=[{"at": (0.5, 0.3), "r": 0.03}, {"at": (1.6, 0.7), "r": 0.03}],
)
shots = [(2, 0.6 + i / 400) for i in range(81)]
drops = world.try_variants(0, v=shots, max_steps=180, events="enter").events
potted = drops[drops["circle"] == 1][0]
world.update(0, v=shots[potted["world"]])

batch = carom.Batch(world, 8, observe="hash")
foreseen = world.predict(1, 180, until=0).events[-1]
played = world.run(180, events="enter")[0]
assert foreseen["time"] == played["time"] == potted["time"]
agreeing = (batch.step(steps=180).hash == int(world.hash(), 16)).sum()
print(f"ball {played['circle']} potted, as foreseen, in {agreeing} worlds")
