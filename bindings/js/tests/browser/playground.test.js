import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { drop, frames, linkTo, plays, shows, start } from "./harness.js";

const { visit, stop } = await start();
after(stop);

const DESK = { viewport: { width: 800, height: 400 } };
const circles = (page, count) => page.waitForSelector(`body[data-gauges^='Circles ${count},']`);
const says = (page, words) => page.locator("#report", { hasText: words }).waitFor();
const row = (count) =>
  JSON.stringify({ circles: Array.from({ length: count }, (_, i) => ({ at: [3 * i, 0], r: 1 })) });

test("an edit runs, and a fault is marked at its key while the last world goes on", () =>
  visit("/", DESK, async (page) => {
    await page.getByRole("link", { name: "Playground" }).click();
    await plays(page, "playground");
    const field = page.getByRole("textbox");
    await field.fill(row(200));
    await circles(page, 200);
    for (const [text, line, marked] of [
      [
        '{"circles": [{"at": [0, 0], "r": 1},\n{"at": [5, 0],\n"r": -1}]}',
        "3: circles[1].r",
        '"r"',
      ],
      ['{\n"gravety": [0, 1]}', "2: gravety", '"gravety"'],
      ['{"circles": [\n{"r": 1}]}', "2: circles[0]", '{"r": 1}'],
      ['{"dt": 1\n\n\n"drag": 2}', "4: ", '"drag"'],
      ['{"dt": 1,\n\n\n\n"dt": 2}', "5: duplicate", '"dt"'],
    ]) {
      await field.fill(text);
      await says(page, `Line ${line}`);
      assert.equal(await page.locator("mark").textContent(), marked);
    }
    await field.pressSequentially("hp ");
    await frames(page, 2);
    assert.match(await field.inputValue(), /hp $/);
    await shows(page, "playing");
    await circles(page, 200);
  }));

test("a dropped scene is shared as a link, and stays data", () =>
  visit("/", DESK, async (page) => {
    await shows(page, "menu");
    const markup = "</textarea><img src=x onerror=alert(1)>é";
    const scene = JSON.stringify({ title: markup, ...JSON.parse(row(4)) });
    await drop(page, "mine.json", scene);
    await circles(page, 4);
    await page.getByRole("button", { name: "Share" }).click();
    await says(page, "holds the whole scene");
    await page.reload();
    await circles(page, 4);
    assert.equal(await page.getByRole("textbox").inputValue(), scene);
    await page.getByRole("textbox").fill(JSON.stringify({ [markup]: 1 }));
    await says(page, markup);
    assert.equal(await page.locator("img").count(), 0);
    await page.getByRole("button", { name: "Menu" }).click();
    await shows(page, "menu");
    await page.goBack();
    await says(page, markup);
  }));

test("every bundled scene is a start", () =>
  visit("/?playground", DESK, async (page) => {
    await plays(page, "playground");
    for (const file of readdirSync("scenes")) {
      await page.getByRole("combobox").selectOption(file.replace(".json", ""));
      await says(page, file === "million.json" ? "Press Run" : "Running.");
      assert.equal(
        await page.getByRole("textbox").inputValue(),
        readFileSync(`scenes/${file}`, "utf8"),
      );
    }
  }));

test("a crowd waits for Run, and its specks can be seen", () => {
  const scatter = [{ count: 30000, r: 0.5, color: "#00ff00" }];
  const scene = { stepping: "discrete", bounds: { min: [0, 0], max: [600, 600] }, scatter };
  return visit(linkTo(JSON.stringify(scene)), DESK, async (page) => {
    await says(page, "30,000 circles may be slow");
    await page.getByRole("button", { name: "Run" }).click();
    await circles(page, "30,000");
    const green = await page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(canvas.width / 2 - 50, 150, 100, 100);
      return data.reduce((sum, value, i) => sum + [-1, 1, 0, 0][i % 4] * value, 0) / 1e4 / 255;
    });
    const covered = (30000 * Math.PI * 0.25) / 600 ** 2;
    assert.ok(green > 0.8 * covered, `${green} of ${covered}`);
  });
});

test("a link or a file that is damaged or past a limit is refused", () =>
  visit("/?playground", DESK, async (page) => {
    await plays(page, "playground");
    for (const [link, words] of [
      [linkTo(" ".repeat(50 << 20)), "up to 1 MiB"],
      [linkTo(row(5)).slice(0, -9), "cut short"],
      [linkTo('{"scatter": [{"count": 1e8, "r": 1}]}'), "1,000,000 circles at most"],
    ]) {
      await page.goto(new URL(link, page.url()).href);
      await says(page, words);
    }
    await drop(page, "photo.png", "\x89PNG");
    await says(page, "photo.png: not a scene");
    await drop(page, "large.json", "{".repeat(2 << 20));
    await says(page, "up to 1 MiB");
  }));

test("after Run or a choice of scene, the keys work the world", () =>
  visit("/?playground", DESK, async (page) => {
    await plays(page, "playground");
    for (const begin of [
      () => page.getByRole("button", { name: "Run" }).click(),
      async () => {
        await page.getByRole("combobox").focus();
        await page.getByRole("combobox").selectOption("cradle");
      },
    ]) {
      await begin();
      await shows(page, "playing");
      await page.keyboard.press("Escape");
      await shows(page, "paused");
    }
  }));

test("a world that cannot step says so, and its text can be mended", () => {
  const scatter = [{ count: 20000, r: 1, region: { min: [0, 0], max: [0, 0] } }];
  return visit(linkTo(JSON.stringify({ on_touch: "merge", scatter })), DESK, async (page) => {
    await says(page, "The world has stopped: too many");
    await page.getByRole("textbox").fill(row(3));
    await circles(page, 3);
  });
});
