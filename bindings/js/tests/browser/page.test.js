import assert from "node:assert/strict";
import { after, test } from "node:test";
import { World } from "carom";
import { start } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const { visit, stop } = await start();
after(stop);

const shows = (page, screen) => page.waitForSelector(`body[data-screen=${screen}]`);
const scores = (page) => page.waitForFunction(() => Number(document.body.dataset.score) > 0);

/** Counts frames and not seconds, since a busy machine plays slowly. */
function frames(page, count) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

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
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [finger] });
  await frames(page, during);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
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
    const { x, y } = await page.getByLabel("Right").boundingBox();
    await hold(page, { x: x + 20, y: y + 20 }, 30);
    assert.ok((await paddle(page)) > left + 0.2);
  }));

test("a finger blows a bubble", () =>
  visit("/?game=bubbles&seed=1", PHONE, async (page) => {
    await shows(page, "playing");
    const soap = async () =>
      Number(/soap (\d+)/i.exec(await page.getAttribute("body", "data-gauges"))[1]);
    const before = await soap();
    await hold(page, { x: 180, y: 300 }, 90);
    assert.ok((await soap()) < before);
  }));

test("an unknown game is named, as text", () =>
  visit("/?game=<b>chess", {}, async (page, faults) => {
    await page.getByText("Carom has stopped: <b>chess").waitFor();
    await frames(page, 2);
    assert.equal(faults.splice(0).length, 1);
  }));

test("the npm package gives a browser the bits that it gives Node", () =>
  visit("/?game=classic", {}, async (page) => {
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
