// Usage: node docs/images/playground.js PICTURE.png

import { frames, start } from "../../bindings/js/tests/browser/harness.js";

const { visit, stop } = await start();
await visit("/?playground=billiards", { viewport: { width: 1180, height: 576 } }, async (page) => {
  await page.waitForFunction(() => /Step [3-9]\d/.test(document.body.dataset.gauges));
  await page.keyboard.press("Space");
  const field = page.getByRole("textbox");
  await field.fill((await field.inputValue()).replace("restitution", "restitutoin"));
  await field.blur();
  await page.locator("mark").waitFor();
  await frames(page, 2);
  await page.screenshot({ path: process.argv[2] });
});
await stop();
