// The gas and the pachinko board of bench/worlds/bouncing.c, in a box with a corner at the origin.

let seed = 1;
function random(low, high) {
  seed = (seed * 48271) % 2147483647;
  return low + ((high - low) * seed) / 2147483647;
}

function grid(columns, rows, make) {
  return Array.from({ length: columns * rows }, (_, i) =>
    make(i % columns, Math.floor(i / columns)),
  );
}

export function gas() {
  const [across, r] = [316, 0.5];
  const space = r * Math.sqrt(Math.PI / 0.2);
  const balls = grid(across, across, (column, row) => ({
    at: [space * (column + 0.5), space * (row + 0.5)],
    v: [random(-5, 5), random(-5, 5)],
  }));
  const size = [across * space, across * space];
  return { size, r, balls, pegs: [], gravity: 0, restitution: 1, passing: false, steps: 120 };
}

export function pachinko() {
  const space = 0.6;
  const [width, top] = [101.5 * space, 51 * space];
  const pegs = grid(100, 50, (column, row) => [
    space * (1 + column + (row % 2) / 2),
    space * (1 + row),
  ]);
  const balls = Array.from({ length: 10_000 }, () => ({
    at: [random(space, width - space), random(top, top + 2)],
    v: [0, 0],
  }));
  const size = [width, top + 3];
  return { size, r: 0.1, balls, pegs, gravity: -10, restitution: 0.5, passing: true, steps: 300 };
}
