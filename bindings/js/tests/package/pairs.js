import assert from "node:assert/strict";
import { test } from "node:test";
import { clusters, pairs } from "carom";

test("every index finds what a double loop does", () => {
  const count = 500;
  const xy = Float64Array.from({ length: 2 * count }, (_, i) => (i * i * Math.SQRT2) % 50);
  const r = Float64Array.from({ length: count }, (_, i) => 0.1 + ((i * Math.E) % 1) ** 8 * 6);
  const wanted = [];
  for (let a = 0; a < count; a++) {
    for (let b = a + 1; b < count; b++) {
      const square = (xy[2 * a] - xy[2 * b]) ** 2 + (xy[2 * a + 1] - xy[2 * b + 1]) ** 2;
      if (square <= (r[a] + r[b]) ** 2) wanted.push(a, b);
    }
  }
  assert.ok(wanted.length > count);
  for (const index of ["auto", "grid", "quadtree", "brute"]) {
    assert.deepEqual([...pairs(xy, r, { index })], wanted);
  }
});

test("plain arrays, one radius and a margin serve", () => {
  assert.deepEqual([...pairs([0, 0, 9, 9, 3, 0], 1, { margin: 1 })], [0, 2]);
  assert.equal(pairs([], 1).length, 0);
});

test("bad input names its cause", () => {
  assert.throws(() => pairs([0, 0, 1], 1), /x and y in turn/);
  assert.throws(
    () =>
      pairs(
        [
          [0, 0],
          [1, 1],
        ],
        1,
      ),
    /flat array/,
  );
  assert.throws(() => pairs([0, 0, 1, 1], [1]), /r needs 2 numbers/);
  assert.throws(() => pairs([0, 0, NaN, 1], 1), { code: "argument", message: /element 1/ });
  assert.throws(() => pairs([], 1, { index: "octree" }), /quadtree/);
});

test("a box wraps, a second set is searched against, and clusters are numbered", () => {
  const xy = [0, 0, 9, 9, 3, 0, 1.5, 0, 19, 0];
  const box = [0, 0, 20, Infinity];
  assert.deepEqual([...pairs(xy, 1, { box })], [0, 3, 0, 4, 2, 3]);
  assert.deepEqual([...pairs(xy, 1, { against: { xy: [9, 10], r: 0 } })], [1, 0]);
  assert.deepEqual([...clusters(xy, 1)], [0, 1, 0, 0, 2]);
  assert.deepEqual([...clusters(xy, 1, { box })], [0, 1, 0, 0, 0]);
  assert.throws(() => pairs(xy, 1, { box: [20, 20] }), /x0, y0, x1, y1/);
});
