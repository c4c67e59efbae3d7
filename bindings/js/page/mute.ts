/** Remembers that the sound is off. */

import { c } from "./games.js";
import { withStorage } from "./scores.js";

const KEY = "carom.muted";

let kept = false;

export function loadMute(app: number): void {
  withStorage((storage) => (kept = storage.getItem(KEY) !== null));
  c.crm_app_set_muted(app, Number(kept));
}

export function keepMute(app: number): void {
  if (kept === Boolean(c.crm_app_muted(app))) return;
  kept = !kept;
  withStorage((storage) => (kept ? storage.setItem(KEY, "yes") : storage.removeItem(KEY)));
}
