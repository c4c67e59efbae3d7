/** Passes the keyboard on to the app. */

import { c, games, screenOf } from "./games.js";

const NAMES_BY_CODE: Record<string, string> = {
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
  Space: "Space",
  Enter: "Return",
  NumpadEnter: "Return",
};
const SIGNS_BY_CODE: Record<string, string> = { Slash: "/", Period: ".", Minus: "-", Equal: "=" };

export function key(app: number, name: string, down: boolean): boolean {
  return games.scoped(() => c.crm_app_key(app, games.putText(name), Number(down)) !== 0);
}

/** What a key types comes first. Its place counts where Shift, which is a flipper, or another
 * alphabet makes that mean nothing. */
function namesOf({ key: typed, code }: KeyboardEvent): string[] {
  if (code in NAMES_BY_CODE) return [NAMES_BY_CODE[code]];
  // Russian has its "." on the key of "/".
  if (code === "Slash" && typed === ".") return ["/"];
  const letter = /^[ -~]$/.test(typed) ? undefined : /^Key(.)$/.exec(code)?.[1];
  const place = SIGNS_BY_CODE[code] ?? /^Digit(.)$/.exec(code)?.[1] ?? letter;
  return [typed.replace("Arrow", ""), ...(place ? [place] : [])];
}

/** The page's own fields and links keep their keys, and Tab reaches them unless a game runs. */
function isForPage(app: number, event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (event.target instanceof Element && event.target.closest("aside, a")) return true;
  return event.key === "Tab" && screenOf(app) !== "playing";
}

export function listenToKeys(app: number): void {
  // A key is let go under the name that it was pressed by, whatever Shift has done since.
  const held = new Map<string, string>();
  addEventListener("keydown", (event) => {
    if (isForPage(app, event)) return;
    const name = held.get(event.code) ?? namesOf(event).find((name) => key(app, name, true));
    if (!name) return;
    held.set(event.code, name);
    event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    const name = held.get(event.code);
    held.delete(event.code);
    if (name) key(app, name, false);
  });
  addEventListener("blur", () => {
    held.clear();
    c.crm_app_blur(app);
  });
}
