import { c, games, openApp } from "./games.js";
import { listen } from "./input.js";
import { paint } from "./paint.js";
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

function fit(app: number, canvas: HTMLCanvasElement): void {
  const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
  const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
  const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  c.crm_app_resize(app, width, height);
}

function gauges(app: number): string {
  const figures = [];
  for (let i = 0; c.crm_page_gauge(app, i, 0); i++) {
    figures.push([0, 1].map((part) => games.text(c.crm_page_gauge(app, i, part))).join(" "));
  }
  return figures.join(", ");
}

/** For the style sheet, and for a page that embeds this one. */
function publish(app: number): void {
  const name = c.crm_app_game_name(app);
  const state = {
    screen: games.text(c.crm_app_screen(app)),
    game: name ? games.text(name) : "",
    score: `${c.crm_page_score(app)}`,
    gauges: gauges(app),
  };
  for (const [key, value] of Object.entries(state)) {
    if (document.body.dataset[key] !== value) document.body.dataset[key] = value;
  }
}

/** The address may choose, as in `?game=pinball&seed=7`. */
export async function play(canvas: HTMLCanvasElement): Promise<never> {
  const choices = new URLSearchParams(location.search);
  const app = openApp(choices.get("game"), Number(choices.get("seed") ?? Math.random() * 2 ** 31));
  const drawing = createDrawing();
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  loadScores(app);
  addEventListener("storage", () => loadScores(app));
  listen(app, canvas);

  for (let last = await new Promise(requestAnimationFrame); ;) {
    const now = await new Promise(requestAnimationFrame);
    fit(app, canvas);
    games.check(c.crm_app_advance(app, (now - last) / 1000), c.crm_app_error(app));
    games.check(c.crm_app_draw(app, drawing), c.crm_app_error(app));
    paint(context, drawing);
    playSound(app);
    keepScores(app);
    publish(app);
    last = now;
  }
}
