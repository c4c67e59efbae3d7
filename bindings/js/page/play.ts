import { Address, seedOf } from "./address.js";
import { c, gameOf, games, openApp, screenOf } from "./games.js";
import { listenToKeys } from "./keys.js";
import { keepMute, loadMute } from "./mute.js";
import { pollPads } from "./pads.js";
import { paint } from "./paint.js";
import { listenToPointers } from "./pointers.js";
import { keepScores, loadScores } from "./scores.js";
import { playSound } from "./sound.js";

const MOST_PIXEL_RATIO = 2;

function createDrawing(): number {
  return games.scoped(() => {
    const made = games.allocate();
    games.check(c.carom_drawing_create(made));
    return games.pointerAt(made);
  });
}

/** Returns the canvas's pixels to a CSS pixel. */
function fit(app: number, canvas: HTMLCanvasElement): number {
  const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
  const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
  const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  c.crm_app_resize(app, width, height);
  c.crm_app_set_density(app, ratio);
  return ratio;
}

function gauges(app: number): string {
  const figures = [];
  for (let i = 0; c.crm_page_gauge(app, i, 0); i++) {
    figures.push([0, 1].map((part) => games.text(c.crm_page_gauge(app, i, part))).join(" "));
  }
  return figures.join(", ");
}

/** What can be pressed, by label: its x, y, width and height in CSS pixels. */
function targets(app: number, ratio: number): Record<string, number[]> {
  return games.scoped(() => {
    const found: Record<string, number[]> = {};
    const box = games.allocate(4 * Float64Array.BYTES_PER_ELEMENT);
    for (let i = 0, label; (label = c.crm_app_target(app, i, box)); i++) {
      const pixels = new Float64Array(games.buffer, box, 4);
      found[games.text(label)] = Array.from(pixels, (length) => Math.round(length / ratio));
    }
    return found;
  });
}

/** For the style sheet, and for a page that embeds this one. */
function publish(app: number, ratio: number): void {
  const state = {
    screen: screenOf(app),
    game: gameOf(app),
    targets: JSON.stringify(targets(app, ratio)),
    score: `${c.crm_page_score(app)}`,
    gauges: gauges(app),
  };
  for (const [key, value] of Object.entries(state)) {
    if (document.body.dataset[key] !== value) document.body.dataset[key] = value;
  }
}

export async function play(canvas: HTMLCanvasElement): Promise<never> {
  const app = openApp(seedOf(new URLSearchParams(location.search)));
  const drawing = createDrawing();
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  loadScores(app);
  addEventListener("storage", () => loadScores(app));
  loadMute(app);
  listenToKeys(app);
  listenToPointers(app, canvas);
  const address = new Address(app);

  for (let last = await new Promise(requestAnimationFrame); ;) {
    const now = await new Promise(requestAnimationFrame);
    const ratio = fit(app, canvas);
    pollPads(app);
    address.checkStep(c.crm_app_advance(app, (now - last) / 1000));
    games.check(c.crm_app_draw(app, drawing), c.crm_app_error(app));
    paint(context, drawing);
    playSound(app);
    keepScores(app);
    keepMute(app);
    address.follow();
    publish(app, ratio);
    last = now;
  }
}
