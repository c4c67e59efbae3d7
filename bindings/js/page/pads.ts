/** Passes gamepads on to the app. A browser sends no events for their buttons, so they are polled. */

import { c } from "./games.js";
import { key } from "./keys.js";

/** In the order of the standard mapping. The sticks' own buttons do nothing. */
// prettier-ignore
const BUTTONS = [
  "A", "B", "X", "Y", "L", "R", "L", "R", "Back", "Start", "", "", "Up", "Down", "Left", "Right",
];
const STICK = [
  ["Left", "Right"],
  ["Up", "Down"],
];
/** Apart, so that a stick held near the threshold does not chatter. */
const [PUSHED, LET_GO] = [0.5, 0.33];

let held = new Set<string>();
let connected = 0;

function namesDown(pad: Gamepad): string[] {
  const names = BUTTONS.filter((name, i) => name && pad.buttons[i]?.pressed);
  STICK.forEach((ends, axis) => {
    const lean = pad.axes[axis] ?? 0;
    const name = ends[Number(lean > 0)];
    if (Math.abs(lean) > (held.has(name) ? LET_GO : PUSHED)) names.push(name);
  });
  return names;
}

/** An insecure page has no gamepads, and an embedded one may be refused them. */
function connectedPads(): Gamepad[] {
  try {
    return Array.from(navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
  } catch (error) {
    if (error instanceof DOMException) return [];
    throw error;
  }
}

export function pollPads(app: number): void {
  const pads = connectedPads();
  if (pads.length < connected) c.crm_app_blur(app);
  const down = new Set(pads.flatMap(namesDown));
  for (const name of held) if (!down.has(name)) key(app, `Pad ${name}`, false);
  for (const name of down) if (!held.has(name)) key(app, `Pad ${name}`, true);
  [held, connected] = [down, pads.length];
}
