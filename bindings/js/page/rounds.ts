/** Balls, bubbles and glows, from sprites that the C library shades. */

import { c, games } from "./games.js";
import type { Context } from "./layers.js";

const [DISC, GLOW, SHADOW] = [0, 4, 5];
const ROUND_BYTES = 16;
const SHADED_FROM = 2;
const [LARGEST_SPRITE, LARGEST_BLUR] = [256, 64];
const MOST_SPRITES = 512;
const CROWD = 5000;

const sprites = new Map<string, OffscreenCanvas>();

export function css(color: number): string {
  return `#${(((color << 8) | (~color >>> 24)) >>> 0).toString(16).padStart(8, "0")}`;
}

function shade(look: number, color: number, side: number): OffscreenCanvas {
  const image = new ImageData(side, side);
  games.scoped(() => {
    const pixels = games.allocate(image.data.length);
    games.check(c.carom_round_sprite(look, color, side, pixels));
    image.data.set(games.bytes(pixels, image.data.length));
  });
  const canvas = new OffscreenCanvas(side, side);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** Sizes and colors are rounded, so that a circle that changes slowly seldom needs a new one. */
function sprite(look: number, color: number, r: number): OffscreenCanvas {
  const largest = look === GLOW || look === SHADOW ? LARGEST_BLUR : LARGEST_SPRITE;
  const side = Math.min(largest, 2 ** Math.ceil(Math.log2(Math.max(4, 2 * r))));
  const tint = (color & 0xf8f8f8) | ((color >> 5) & 0x070707);
  const key = `${look} ${tint} ${side}`;
  const found = sprites.get(key) ?? shade(look, tint, side);
  sprites.delete(key);
  sprites.set(key, found);
  if (sprites.size > MOST_SPRITES) sprites.delete(sprites.keys().next().value as string);
  return found;
}

/** Circles of under a pixel each tint the one that they lie in, for far less than a path costs. */
function paintSpecks(context: Context, at: number, count: number): void {
  const { width, height } = context.canvas;
  const [places, colors] = [Float32Array, Uint32Array].map(
    (As) => new As(games.buffer, at, 4 * count),
  );
  const image = new ImageData(width, height);
  const { data } = image;
  for (let i = 0; i < 4 * count; i += 4) {
    const [x, y, r, color] = [places[i], places[i + 1], places[i + 2], colors[i + 3]];
    if (r >= 1 || x < 0 || y < 0 || x >= width || y >= height) continue;
    const pixel = 4 * (Math.floor(y) * width + Math.floor(x));
    const cover = Math.min(1, Math.PI * r * r) * (255 - (color >>> 24));
    const share = cover / (cover + data[pixel + 3] || 1);
    for (let k = 0; k < 3; k++) {
      data[pixel + k] += share * (((color >> (16 - 8 * k)) & 255) - data[pixel + k]);
    }
    data[pixel + 3] += Math.ceil(cover);
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(canvas, 0, 0);
}

export function paintRounds(
  context: Context,
  look: number,
  rounds: number,
  first: number,
  count: number,
): void {
  context.save();
  if (look === GLOW) context.globalCompositeOperation = "lighter";
  const crowded = count >= CROWD;
  if (crowded) paintSpecks(context, rounds + first * ROUND_BYTES, count);
  // A copy, since a new sprite may grow the memory and void a view of it.
  const kept = new Float32Array(games.buffer, rounds + first * ROUND_BYTES, 4 * count).slice();
  for (let i = first; i < first + count; i++) {
    const k = 4 * (i - first);
    const [x, y, r] = [kept[k], kept[k + 1], kept[k + 2]];
    if (crowded && r < 1) continue;
    const color = games.view.getUint32(rounds + i * ROUND_BYTES + 12, true);
    context.globalAlpha = 1 - (color >>> 24) / 255;
    if (look === DISC || (look < GLOW && r < SHADED_FROM)) {
      context.fillStyle = css(color & 0xffffff);
      context.beginPath();
      context.arc(x, y, r, 0, 2 * Math.PI);
      context.fill();
    } else {
      context.drawImage(sprite(look, color, r), x - r, y - r, 2 * r, 2 * r);
    }
  }
  context.restore();
}
