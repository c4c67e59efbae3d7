import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { drop, plays, shows, start } from "./harness.js";

const { visit, stop } = await start();
after(stop);

const CAROM = `${process.env.CAROM_BUILD ?? "build"}/carom`;
const DESK = { viewport: { width: 800, height: 400 } };
const says = (page, words) => page.locator("#report", { hasText: words }).waitFor();
const textOf = (page) => page.getByRole("textbox").inputValue();
const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${body}</svg>`;

test("a dropped drawing gives the very scene that the command line prints", () =>
  visit("/", DESK, async (page) => {
    await shows(page, "menu");
    const [inkscape, figma, illustrator] = ["inkscape", "figma", "illustrator"].map((editor) =>
      readFileSync(`tests/svg/data/${editor}.svg`, "utf8"),
    );
    const files = [
      inkscape,
      figma,
      illustrator,
      Buffer.from(`\ufeff${inkscape.replace("UTF-8", "UTF-16")}`, "utf16le"),
      Buffer.from(illustrator.replace("utf-8", "iso-8859-1"), "latin1"),
      readFileSync("tests/fuzz/corpus/svg/paths.svg"),
      readFileSync("examples/marble-run.svg"),
    ];
    for (const [i, input] of files.entries()) {
      await drop(page, `${i}.svg`, input);
      await says(page, `${i}.svg`);
      assert.equal(await textOf(page), `${execFileSync(CAROM, ["import", "-"], { input })}`);
    }
    await page.waitForFunction(() => /^Circles ([3-9]|\d\d)/.test(document.body.dataset.gauges));
  }));

test("a drawing's fault names its element, and the text that was there stays", () =>
  visit("/?playground=cradle", DESK, async (page) => {
    await says(page, "Running");
    const before = await textOf(page);
    for (const [content, words] of [
      [svg('<path id="ramp" d="M0 0 L1"/>'), 'level.svg: path "ramp": d: '],
      [svg('<circle id="peg" r="2"><desc>{"senser": 1}</desc></circle>'), 'circle "peg": senser'],
      [svg('<g id="loop"><use href="#loop"/></g>'), '"loop" inside itself'],
      [svg("\n\n<g>"), "not XML: error on line 3"],
      [Buffer.from(svg('<g id="é"/>'), "latin1"), "save it as UTF-8"],
      [svg("<g>".repeat(200) + "</g>".repeat(200)), "nested more than 128 deep"],
      [svg("<g/>".repeat(200_000)), "at most 200000 elements"],
      [svg(`<path d="M0 0${"h1v1".repeat(50_000)}"/>`), "up to 1 MiB"],
    ]) {
      await drop(page, "level.svg", content);
      await says(page, words);
      assert.equal(await textOf(page), before);
    }
  }));

test("a drawing that is opened runs no script and fetches nothing", () =>
  visit("/?playground", DESK, async (page) => {
    await plays(page, "playground");
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    const content = svg(`<script>document.title = "ran"</script><image href="photo.png"/>
      <style>@import url(more.css);</style><circle r="1"/>`);
    const file = { name: "busy.svg", mimeType: "image/svg+xml", buffer: Buffer.from(content) };
    await page.locator("#picker").setInputFiles(file);
    await says(page, "busy.svg has no circles");
    assert.match(await textOf(page), /"shape": "disc"/);
    assert.deepEqual([await page.title(), requests], ["Playground - Carom", []]);
  }));

test("a pasted drawing takes the text's place, and Back undoes that", () =>
  visit("/?playground=cradle", DESK, async (page) => {
    await says(page, "Running");
    const before = await textOf(page);
    await page.getByRole("textbox").evaluate(
      (field, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      },
      readFileSync("tests/svg/data/figma.svg", "utf8"),
    );
    await says(page, "Running the pasted drawing");
    await page.waitForURL(/#scene=/);
    assert.match(await textOf(page), /rampe à billes/);
    await page.goBack();
    await says(page, "Running.");
    assert.equal(await textOf(page), before);
  }));
