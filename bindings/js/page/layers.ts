/** Keeps the pixels of the layers that stay the same from frame to frame. */

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A layer has no pixels until it is seen a second time, since most that change, change on. */
type Layers = Map<string, OffscreenCanvas | null>;

let last: Layers = new Map();
let present: Layers = new Map();

export function beginFrame(): void {
  [last, present] = [present, new Map()];
}

export function paintLayer(context: Context, hash: string, paint: (on: Context) => void): void {
  const { width, height } = context.canvas;
  const key = `${hash} ${width} ${height}`;
  let pixels = last.get(key) ?? null;
  if (!pixels && last.has(key)) {
    pixels = new OffscreenCanvas(width, height);
    paint(pixels.getContext("2d") as Context);
  }
  present.set(key, pixels);
  if (pixels) context.drawImage(pixels, 0, 0);
  else paint(context);
}
