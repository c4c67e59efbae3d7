"""Merges the bubbles on standard input. Writes the seconds taken and the radii left, as doubles."""

import sys
import time
from array import array

import rebound

CELL_BITS = 10


def z_order(x: float, y: float, side: float) -> int:
    column, row = (int(value / side * 2**CELL_BITS) for value in (x, y))
    return int(f"{column:b}", 4) + 2 * int(f"{row:b}", 4)


def main() -> None:
    (side, dt, steps), *bubbles = ([float(word) for word in line.split()] for line in sys.stdin)
    simulation = rebound.Simulation()
    simulation.integrator = "leapfrog"
    simulation.gravity = "none"
    simulation.boundary = "periodic"
    simulation.collision = "tree"
    simulation.collision_resolve = "merge"
    simulation.root_size = side
    simulation.N_ghost_x = simulation.N_ghost_y = 1
    simulation.dt = dt
    # Its tree is much faster when neighbours in space are neighbours in memory.
    for x, y, vx, vy, r in sorted(bubbles, key=lambda bubble: z_order(bubble[0], bubble[1], side)):
        simulation.add(x=x - side / 2, y=y - side / 2, vx=vx, vy=vy, r=r, m=r**3)

    start = time.process_time()
    simulation.steps(int(steps))
    seconds = time.process_time() - start
    array("d", [seconds, *(bubble.r for bubble in simulation.particles)]).tofile(sys.stdout.buffer)


if __name__ == "__main__":
    main()
