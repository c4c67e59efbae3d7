/** The C app of src/games/app.h. */

import { parseJson } from "../src/json.js";
import { Module } from "../src/module.js";

export const games = await Module.load(new URL("../games.wasm.gzip", import.meta.url), parseJson);
export const { c } = games;

const MESSAGE_BYTES = 512;

/** With no game, it opens the menu. */
export function openApp(game: string | null, seed: number): number {
  return games.scoped(() => {
    const [made, message] = [games.allocate(), games.allocate(MESSAGE_BYTES)];
    games.check(c.crm_page_open(made, game ? games.putText(game) : 0, seed, message), message);
    return games.pointerAt(made);
  });
}
