// Serves the page and the package on localhost, and opens them in headless Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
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

export async function start() {
  const server = await serve();
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });

  /** Fails if the page reports an error, or asks another host for anything. */
  async function visit(address, device, use) {
    const page = await browser.newPage({ viewport: { width: 640, height: 480 }, ...device });
    const faults = [];
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
    try {
      await page.goto(origin + address);
      await use(page, faults);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  }

  async function stop() {
    await browser.close();
    server.close();
  }

  return { visit, stop };
}
