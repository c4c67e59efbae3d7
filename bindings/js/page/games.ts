/** The C app of src/games/app.h. */

import { parseJson } from "../src/json.js";
import { Module } from "../src/module.js";

export const games = await Module.load(new URL("../games.wasm.gzip", import.meta.url), parseJson);
export const { c } = games;

const MESSAGE_BYTES = 512;

/** It opens at its menu. */
export function openApp(seed: number): number {
  return games.scoped(() => {
    const [made, message] = [games.allocate(), games.allocate(MESSAGE_BYTES)];
    games.check(c.crm_page_open(made, seed, message), message);
    return games.pointerAt(made);
  });
}

/** Plays `text`, or else the game or bundled scene of this name. If it throws, nothing changes. */
export function startGame(app: number, name: string, seed: number, text?: string): void {
  games.scoped(() => {
    const scene = text === undefined ? 0 : games.putText(text);
    games.check(c.crm_page_start(app, games.putText(name), seed, scene), c.crm_app_error(app));
  });
}

export function screenOf(app: number): string {
  return games.text(c.crm_app_screen(app));
}

/** "" at the menu. */
export function gameOf(app: number): string {
  const name = c.crm_app_game_name(app);
  return name ? games.text(name) : "";
}

export function bundledNames(): string[] {
  const names: string[] = [];
  for (let name; (name = c.carom_bundled_name(names.length));) names.push(games.text(name));
  return names;
}

export function bundledText(name: string): string | undefined {
  if (!bundledNames().includes(name)) return undefined;
  return games.scoped(() => games.text(c.carom_bundled_text(games.putText(name), 0)));
}
