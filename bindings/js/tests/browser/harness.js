// Serves the page and the package on localhost, and opens them in headless Chromium.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

function fileOf(url) {
  const { pathname } = new URL(url, "http://localhost");
  if (pathname.startsWith("/dist/")) return path.join("bindings/js", pathname);
  const web = path.join(process.env.CAROM_BUILD ?? "build", "web");
  return path.join(web, pathname === "/" ? "index.html" : pathname);
}

async function serve() {
  const server = createServer(async (request, response) => {
    const file = fileOf(request.url);
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream",
    });
    response.end(await readFile(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

function findChromium() {
  const places = process.env.PATH.split(path.delimiter).map((folder) =>
    path.join(folder, "chromium"),
  );
  return process.env.CHROMIUM ?? places.find(existsSync);
}

export const launch = () => chromium.launch({ executablePath: findChromium(), args: QUIET });

export const shows = (page, screen) => page.waitForSelector(`body[data-screen=${screen}]`);
export const plays = (page, game) => page.waitForSelector(`body[data-game="${game}"]`);

/** Counts frames and not seconds, since a busy machine plays slowly. */
export function frames(page, count) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

export const linkTo = (text) => `/?playground#scene=${deflateSync(text).toString("base64url")}`;

/** Drops a file on the page. Its content is a text, or a Buffer. */
export function drop(page, name, content) {
  return page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, Buffer.from(content).toString("base64")],
  );
}

export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

/** The figure beside the score that has this label. */
export async function gauge(page, label) {
  const gauges = await page.getAttribute("body", "data-gauges");
  return Number(new RegExp(`${label} ([\\d,]+)`, "i").exec(gauges)[1].replaceAll(",", ""));
}

export const targets = async (page) => JSON.parse(await page.getAttribute("body", "data-targets"));

export async function middleOf(page, label) {
  const [x, y, width, height] = (await targets(page))[label];
  return { x: x + width / 2, y: y + height / 2 };
}

export async function tap(page, label) {
  const { x, y } = await middleOf(page, label);
  await page.touchscreen.tap(x, y);
  await frames(page, 2);
}

/** Real touches, each finger with an `id` of its own. */
export async function hand(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  let down = [];
  return {
    press: (finger) => send("touchStart", (down = [...down, finger])),
    move: (finger) =>
      send("touchMove", (down = down.map((held) => (held.id === finger.id ? finger : held)))),
    lift(finger) {
      down = down.filter(({ id }) => id !== finger.id);
      return send("touchEnd", [finger]);
    },
  };
}

/** The texts of one whole frame, with their sizes and extents in CSS pixels. */
export function texts(page) {
  return page.evaluate(async () => {
    const found = [];
    const canvas = document.querySelector("canvas");
    const ratio = canvas.width / canvas.clientWidth;
    const kind = CanvasRenderingContext2D.prototype;
    const { fillText } = kind;
    await new Promise(requestAnimationFrame);
    kind.fillText = function (text, ...place) {
      const { e, f } = this.getTransform();
      const { actualBoundingBoxLeft: before, actualBoundingBoxRight: after } =
        this.measureText(text);
      const size = parseFloat(/[\d.]+px/.exec(this.font)) / ratio;
      found.push({
        text,
        size,
        left: (e - before) / ratio,
        right: (e + after) / ratio,
        y: f / ratio,
      });
      fillText.call(this, text, ...place);
    };
    await new Promise(requestAnimationFrame);
    kind.fillText = fillText;
    return found.filter(({ text }) => text);
  });
}

export async function start() {
  const server = await serve();
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await launch();

  /** Fails if the page reports an error, or asks another host for anything. */
  async function visit(address, device, use, prepare) {
    const context = await browser.newContext({ viewport: { width: 640, height: 480 }, ...device });
    const faults = [];
    context.setDefaultTimeout(90_000);
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on(
      "request",
      (request) => request.url().startsWith(origin) || faults.push(request.url()),
    );
    async function openTab(to) {
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(origin + to, { waitUntil: "commit" });
      return page;
    }
    try {
      await use(await openTab(address), faults, openTab);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  }

  async function stop() {
    await browser.close();
    server.close();
  }

  return { visit, stop };
}
