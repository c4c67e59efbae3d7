// Fingers, the mouse, keyboards of other layouts, a gamepad and phones.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  frames,
  gauge,
  hand,
  linkTo,
  phone,
  plays,
  shows,
  start,
  tap,
  targets,
  texts,
} from "./harness.js";

const { visit, stop } = await start();
after(stop);

const flipper = (control, x, way, color) => ({
  shape: "segment",
  from: [x, 0.3],
  to: [x + 0.1 * way, 0.36],
  r: 0.015,
  color,
  motion: {
    control,
    pivot: [x, 0.3],
    swing_degrees: -90 * way,
    inertia: 1e-4,
    torque: 1,
    return_torque: 1,
  },
});

/** A green and a blue flipper, and a ball that stays out of their way. */
const TABLE = linkTo(
  JSON.stringify({
    bounds: { min: [0, 0], max: [0.4, 0.4] },
    view: { min: [0, 0], max: [0.4, 0.4] },
    gravity: [0, 0.001],
    kinds: { ball: { r: 0.005 } },
    fixtures: [flipper("left", 0.05, 1, "#00ff00"), flipper("right", 0.35, -1, "#0000ff")],
    rules: { ball: "ball", serve: "top", outlets: { top: { at: [0.2, 0.02] } } },
  }),
);

/** The middle of each flipper's color, in CSS pixels of the page. */
async function flippers(page) {
  await frames(page, 6);
  return page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const corner = canvas.getBoundingClientRect();
    return [1, 2].map((channel) => {
      let [x, y, count] = [0, 0, 0];
      for (let i = 0; i < data.length / 4; i++) {
        if (data[4 * i + channel] - Math.max(data[4 * i], data[4 * i + 3 - channel]) < 180)
          continue;
        [x, y, count] = [x + (i % canvas.width), y + i / canvas.width, count + 1];
      }
      return { x: corner.x + x / count, y: corner.y + y / count };
    });
  });
}

/** Returns the flippers' places at rest, and a function that tells which of them are up. */
async function openTable(page) {
  await page.getByText("Running.").waitFor();
  const rest = await flippers(page);
  return [rest, async () => (await flippers(page)).map(({ y }, side) => y < rest[side].y - 8)];
}

test("each of two fingers keeps its flipper, whichever comes or goes first", () =>
  visit(TABLE, phone(900, 420), async (page) => {
    const [rest, up] = await openTable(page);
    const fingers = await hand(page);
    const finger = (side) => ({ id: side, ...rest[side] });
    for (const first of [0, 1]) {
      for (const lifted of [0, 1]) {
        await fingers.press(finger(first));
        assert.deepEqual(await up(), [first === 0, first === 1]);
        await fingers.press(finger(1 - first));
        assert.deepEqual(await up(), [true, true]);
        await fingers.lift(finger(lifted));
        assert.deepEqual(await up(), [lifted === 1, lifted === 0]);
        await fingers.lift(finger(1 - lifted));
      }
    }
  }));

test("two mouse buttons are both flippers, in either order", () =>
  visit(TABLE, { viewport: { width: 900, height: 420 } }, async (page) => {
    const [rest, up] = await openTable(page);
    await page.mouse.move(rest[0].x, rest[0].y);
    for (const [first, second] of [
      ["left", "right"],
      ["right", "left"],
    ]) {
      await page.mouse.down({ button: first });
      await frames(page, 2);
      await page.mouse.down({ button: second });
      assert.deepEqual(await up(), [true, true]);
      await page.mouse.up({ button: first });
      assert.deepEqual(await up(), [second === "left", second === "right"]);
      await page.mouse.up({ button: second });
      assert.deepEqual(await up(), [false, false]);
    }
  }));

test("the second mouse button puffs while the first blows", () =>
  visit("/?game=bubbles&seed=1", {}, async (page) => {
    await shows(page, "playing");
    await page.mouse.move(400, 200);
    await page.mouse.down();
    await frames(page, 15);
    assert.equal(await gauge(page, "puffs"), 3);
    await page.mouse.down({ button: "right" });
    await page.waitForSelector("body[data-gauges*='PUFFS 2']");
  }));

test("keys work on a Russian layout, and with Shift down", () =>
  visit("/?game=demo", {}, async (page) => {
    await shows(page, "playing");
    const press = async (keys) => {
      await page.evaluate((init) => {
        for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, init));
      }, keys);
      await frames(page, 4);
    };
    await press({ key: "?", code: "Slash", shiftKey: true });
    assert.equal(await gauge(page, "speed"), 2);
    await press({ key: ".", code: "Slash" });
    assert.equal(await gauge(page, "speed"), 4);
    await press({ key: "я", code: "KeyZ" });
    assert.equal(await gauge(page, "speed"), 2);
    await press({ key: "z", code: "KeyY" });
    assert.equal(await gauge(page, "speed"), 1);
  }));

test("a gamepad chooses a game, plays it, and pauses it when unplugged", () =>
  visit(
    "/?seed=1",
    {},
    async (page) => {
      const set = async (change, value) => {
        await page.evaluate(change, value);
        await frames(page, 4);
      };
      const press = async (button) => {
        await set((i) => (window.pad.buttons[i].pressed = true), button);
        await set((i) => (window.pad.buttons[i].pressed = false), button);
      };
      await shows(page, "menu");
      for (let downs = 0; downs < 3; downs++) await press(13);
      await set(() => (window.pad.axes[1] = 0.9));
      await set(() => (window.pad.axes[1] = 0));
      await press(0);
      await plays(page, "classic");
      await press(3);
      await page.waitForSelector("body[data-gauges*=Discrete]");
      assert.ok((await texts(page)).some(({ text }) => text === "Left and right move the paddle"));
      await set(() => (window.pad = null));
      await shows(page, "paused");
    },
    (page) =>
      page.addInitScript(() => {
        window.pad = {
          axes: [0, 0],
          buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
        };
        navigator.getGamepads = () => [null, window.pad];
      }),
  ));

/** The middle of the slider's knob, which has most of the pixels of its color. */
function findKnob(page) {
  return page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const [xs, ys] = [[], []];
    for (let i = 0; i < data.length / 4; i++) {
      if (data[4 * i] !== 0x5f || data[4 * i + 1] !== 0xe0 || data[4 * i + 2] !== 0xb0) continue;
      xs.push(i % canvas.width);
      ys.push(Math.floor(i / canvas.width));
    }
    const [x, y] = [xs, ys].map((all) => all.sort((a, b) => a - b)[all.length >> 1]);
    return { x, y };
  });
}

/** All targets can be pressed, all text is on the screen, and these words can be read. */
async function checkScreen(page, wanted) {
  const { width, height } = page.viewportSize();
  for (const [label, [x, y, w, h]] of Object.entries(await targets(page))) {
    assert.ok(Math.min(w, h) >= 44 && x + w <= width && y + h <= height, label);
  }
  const legible = (await texts(page)).filter(({ size }) => size >= 10.99);
  for (const { text, left, right, y } of legible) {
    assert.ok(left >= 0 && right <= width && y > 0 && y < height, text);
  }
  const all = legible.map(({ text }) => text).join(" ");
  for (const words of wanted) assert.ok(all.includes(words), `${words} in ${all}`);
  assert.doesNotMatch(all, /Space|Esc/);
}

for (const [width, height] of [
  [360, 640],
  [750, 340],
]) {
  test(`a phone of ${width} by ${height} can read and reach everything`, () =>
    visit(
      "/?game=pinball&seed=1",
      phone(width, height),
      async (page) => {
        const check = (wanted) => checkScreen(page, wanted);
        await shows(page, "playing");
        await check(["Best 4,500", "MOON, 2 locks", "Comet", "Launch", "Nudge"]);
        for (let nudges = 0; nudges < 6; nudges++) await tap(page, "Nudge →");
        await check(["TILT"]);
        await tap(page, "Pause");
        await check(["Resume", "Overlays", "Menu"]);
        await tap(page, "Help");
        await check(["Flip on that side", "SCORING"]);
        await tap(page, "Back");
        await tap(page, "Overlays");
        await tap(page, "Velocities: off");
        await check(["Velocities: on"]);
      },
      (page) => page.addInitScript(() => (localStorage["carom.best.pinball"] = "4500")),
    ));

  test(`a finger plays fruit on a phone of ${width} by ${height}`, () =>
    visit("/?game=fruit&seed=1", phone(width, height), async (page) => {
      await shows(page, "playing");
      await checkScreen(page, ["Drag, and lift to drop", "Shake", "watermelon"]);
      const fingers = await hand(page);
      const finger = { id: 1, x: width / 2, y: height / 2 };
      await fingers.press(finger);
      await frames(page, 5);
      assert.equal(await gauge(page, "dropped"), 0);
      await fingers.lift(finger);
      await page.waitForSelector("body[data-gauges*='DROPPED 1']");
      await tap(page, "Shake");
      assert.equal(await gauge(page, "shake"), 0);
    }));

  test(`a finger breaks at pool on a phone of ${width} by ${height}`, () =>
    visit("/?game=pool&seed=1", phone(width, height), async (page) => {
      await shows(page, "playing");
      await checkScreen(page, ["Aim, pull back and break", "Rival", "AMATEUR"]);
      await tap(page, "Rival");
      await checkScreen(page, ["EXPERT"]);
      const knob = await findKnob(page);
      const pulled = width < height ? { ...knob, y: knob.y + 200 } : { ...knob, x: knob.x - 240 };
      const fingers = await hand(page);
      await fingers.press({ id: 1, ...knob });
      await frames(page, 2);
      await fingers.move({ id: 1, ...pulled });
      await frames(page, 2);
      await checkScreen(page, ["100"]);
      await fingers.lift({ id: 1, ...pulled });
      await page.waitForSelector("body[data-targets*='No spin']");
    }));
}
