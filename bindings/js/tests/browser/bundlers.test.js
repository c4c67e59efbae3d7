// The packed package, installed outside the checkout, in a browser by each road with no settings.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { launch } from "./harness.js";

const POTTED = "ball 1 potted, as foreseen, in 8 worlds";
const root = mkdtempSync(path.join(tmpdir(), "carom-"));
const inside = (name) => path.join(root, name);
const local = { host: "127.0.0.1", port: 0 };
let browser;

const MAIN = `
import * as carom from "carom";
import { play } from "./pool.js";
let kept;
{
  using world = new carom.World();
  kept = world;
}
try {
  kept.step();
} catch {
  document.title = play(carom);
}`;

before(async () => {
  const { version } = JSON.parse(readFileSync("package.json"));
  const tarball = path.resolve(process.env.CAROM_BUILD ?? "build", `packages/carom-${version}.tgz`);
  writeFileSync(inside("package.json"), "{}");
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", tarball], { cwd: root });
  copyFileSync("tests/packages/pool.js", inside("pool.js"));
  writeFileSync(inside("main.ts"), MAIN);
  writeFileSync(inside("index.html"), '<script type="module" src="/main.ts"></script>');
  browser = await launch();
});

after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

async function titleAt(address) {
  const page = await browser.newPage();
  try {
    const failed = new Promise((_, reject) => page.on("pageerror", reject));
    const titled = page.goto(address).then(() => page.waitForFunction(() => document.title));
    await Promise.race([failed, titled]);
    return await page.title();
  } finally {
    await page.close();
  }
}

function titleOfFile(html) {
  writeFileSync(inside("page.html"), html);
  return titleAt(pathToFileURL(inside("page.html")).href);
}

async function titleFrom(server) {
  try {
    return await titleAt(server.resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
}

test("under Vite's dev server", async () => {
  const server = await vite.createServer({ root, logLevel: "warn", server: local });
  assert.equal(await titleFrom(await server.listen()), POTTED);
});

test("built by Vite", async () => {
  await vite.build({ root, logLevel: "warn" });
  assert.equal(await titleFrom(await vite.preview({ root, preview: local })), POTTED);
});

for (const options of [{}, { format: "esm" }, { target: "es2020", minify: true }]) {
  test(`bundled by esbuild with ${JSON.stringify(options)}`, async () => {
    const entry = { entryPoints: [inside("main.ts")], bundle: true, write: false };
    const { outputFiles, warnings } = await esbuild.build({ ...entry, ...options });
    assert.deepEqual(warnings, []);
    const type = options.format ? "module" : "text/javascript";
    assert.equal(await titleOfFile(`<script type=${type}>${outputFiles[0].text}</script>`), POTTED);
  });
}

test("as a plain script, from a file with no server", async () => {
  const game = readFileSync(inside("pool.js"), "utf8").replace("export ", "");
  const html = `<script src="node_modules/carom/bindings/js/dist/carom.js"></script>
    <script>${game}; document.title = play(carom)</script>`;
  assert.equal(await titleOfFile(html), POTTED);
});
