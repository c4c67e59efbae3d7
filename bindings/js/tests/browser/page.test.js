import assert from "node:assert/strict";
import { after, test } from "node:test";
import { World } from "carom";
import { frames, gauge, hand, middleOf, phone, plays, shows, start, texts } from "./harness.js";

const PHONE = phone(360, 640);
const { visit, stop } = await start();
after(stop);

const scores = (page) => page.waitForFunction(() => Number(document.body.dataset.score) > 0);

/** The mean x of the pixels in the classic paddle's red, as a share of the width. */
function paddle(page) {
  return page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const xs = [];
    for (let i = 0; i < data.length; i += 4) {
      if (data[i] > 230 && data[i + 1] < 130 && data[i + 2] < 130) xs.push((i / 4) % canvas.width);
    }
    return xs.reduce((a, b) => a + b) / xs.length / canvas.width;
  });
}

async function hold(page, finger, during) {
  const fingers = await hand(page);
  await fingers.press({ id: 1, ...finger });
  await frames(page, during);
  await fingers.lift({ id: 1, ...finger });
}

async function launchAndScore(page) {
  await page.keyboard.down("Space");
  await frames(page, 70);
  await page.keyboard.up("Space");
  await scores(page);
}

test("pinball starts from the menu, scores with sound, and keeps its best", () =>
  visit("/?seed=1", {}, async (page) => {
    await shows(page, "menu");
    await page.evaluate(() => {
      const play = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (when) {
        window.heard ||= this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
        play.call(this, when);
      };
    });
    await page.keyboard.press("Enter");
    await page.waitForSelector("body[data-game=pinball]");
    await launchAndScore(page);
    await page.waitForFunction(() => window.heard);
    await page.keyboard.press("p");
    await shows(page, "paused");
    await page.keyboard.press("r");
    await page.waitForFunction(() => Number(localStorage["carom.best.pinball"]) > 0);
  }));

test("two tabs keep the higher best, and each shows the other's", () =>
  visit("/?game=fruit&seed=1", {}, async (page, _, openTab) => {
    const best = () => page.evaluate(() => Number(localStorage["carom.best.fruit"] ?? 0));
    const score = async (tab) => Number(await tab.getAttribute("body", "data-score"));
    async function dropUntil(tab, least) {
      await shows(tab, "playing");
      while ((await score(tab)) < least) {
        await tab.keyboard.press("Space");
        await frames(tab, 10);
      }
      await tab.keyboard.press("p");
      await shows(tab, "paused");
    }
    await shows(page, "playing");
    const other = await openTab("/?game=fruit&seed=1");
    await dropUntil(other, 300);
    const high = await score(other);
    await page.bringToFront();
    await page.keyboard.press("r");
    await dropUntil(page, 1);
    assert.ok((await score(page)) < high);
    assert.equal(await best(), high);
    assert.ok((await texts(page)).some(({ text }) => text === `Best ${high}`));
    await other.close();
  }));

test("a higher best, stored since the page was opened, is not overwritten", () =>
  visit("/?game=pinball&seed=1", {}, async (page) => {
    await shows(page, "playing");
    await page.evaluate(() => (localStorage["carom.best.pinball"] = "999999999"));
    await launchAndScore(page);
    await page.keyboard.press("p");
    await shows(page, "paused");
    await page.keyboard.press("r");
    await shows(page, "playing");
    await frames(page, 2);
    assert.equal(await page.evaluate(() => localStorage["carom.best.pinball"]), "999999999");
  }));

test("the arrow keys move the classic paddle", () =>
  visit("/?game=classic&seed=1", {}, async (page) => {
    await shows(page, "playing");
    const before = await paddle(page);
    await page.keyboard.down("ArrowLeft");
    await frames(page, 20);
    assert.ok((await paddle(page)) < before - 0.05);
  }));

test("a finger moves it too, on the table and on the buttons", () =>
  visit("/?game=classic&seed=1", PHONE, async (page) => {
    await shows(page, "playing");
    await hold(page, { x: 60, y: 400 }, 30);
    const left = await paddle(page);
    assert.ok(left < 0.4);
    await hold(page, await middleOf(page, "Right"), 30);
    assert.ok((await paddle(page)) > left + 0.2);
  }));

test("a finger blows a bubble", () =>
  visit("/?game=bubbles&seed=1", PHONE, async (page) => {
    await shows(page, "playing");
    const soap = () => gauge(page, "soap");
    const before = await soap();
    await hold(page, { x: 180, y: 300 }, 90);
    assert.ok((await soap()) < before);
  }));

test("an unknown game is named, as text, over the menu", () =>
  visit("/?game=<b>chess", {}, async (page) => {
    await page.getByText("There is no game named “<b>chess”").waitFor();
    await shows(page, "menu");
    await page.keyboard.press("Enter");
    await plays(page, "pinball");
    assert.equal(await page.getByRole("alert").count(), 0);
  }));

test("the address, Back and Forward follow the screen, and mute outlasts a reload", () =>
  visit("/", {}, async (page) => {
    await shows(page, "menu");
    for (const key of ["m", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"])
      await page.keyboard.press(key);
    await page.waitForURL(/\?game=classic$/);
    await page.goBack();
    await shows(page, "menu");
    await page.goForward();
    await plays(page, "classic");
    await page.reload();
    await plays(page, "classic");
    await page.keyboard.press("p");
    await page.waitForSelector("body[data-targets*='Sound: off']");
    for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
    await page.waitForURL(/\/$/);
  }));

test("a slow download says so, and a failed one can be tried again", () => {
  let stalled;
  const asked = new Promise((resolve) => (stalled = resolve));
  return visit(
    "/?game=classic",
    {},
    async (page, faults) => {
      await page.getByText("The download is slow").waitFor();
      await (await asked).fulfill({ status: 503 });
      await page.getByText("HTTP status 503").waitFor();
      await page.getByRole("link", { name: "Try again" }).click();
      await plays(page, "classic");
      assert.ok(faults.splice(0).every((fault) => fault.includes("503")));
    },
    (page) => page.route("**/games.wasm.gzip", stalled, { times: 1 }),
  );
});

test("the npm package gives a browser the bits that it gives Node", () =>
  visit("/?game=classic", {}, async (page) => {
    await shows(page, "playing");
    const scene = {
      bounds: { min: [0, 0], max: [30, 30] },
      scatter: [{ count: 100, r: [0.3, 0.6], v: 9 }],
    };
    const hash = await page.evaluate(async (keys) => {
      const world = new (await import("/dist/index.js")).World(keys);
      world.run();
      return world.hash();
    }, scene);
    const world = new World(scene);
    world.run();
    assert.equal(hash, world.hash());
  }));
