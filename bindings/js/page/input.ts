/** Passes keys, the mouse and fingers on to the app. */

import { c, games } from "./games.js";

const NAMES_BY_CODE: Record<string, string> = {
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
  Space: "Space",
  Enter: "Return",
  NumpadEnter: "Return",
};
const PIXELS_A_NOTCH = 100;

function key(app: number, name: string, down: boolean): boolean {
  return games.scoped(() => c.crm_app_key(app, games.putText(name), Number(down)) !== 0);
}

function listenToKeys(app: number): void {
  // Shift is a flipper, and changes what other keys are called while they are held.
  const held = new Map<string, string>();
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const name =
      held.get(event.code) ?? NAMES_BY_CODE[event.code] ?? event.key.replace("Arrow", "");
    held.set(event.code, name);
    if (key(app, name, true)) event.preventDefault();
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

function listenToPointers(app: number, canvas: HTMLCanvasElement): void {
  // Which pointer holds each of the app's two buttons. A finger takes the first that is free.
  const holders: (number | null)[] = [null, null];
  const point = (event: PointerEvent) => {
    if (holders[0] !== null && holders[0] !== event.pointerId) return;
    const scale = canvas.width / canvas.clientWidth;
    c.crm_app_pointer(app, event.offsetX * scale, event.offsetY * scale);
  };
  canvas.onpointermove = point;
  canvas.onpointerdown = (event) => {
    const button = event.button === 2 ? 1 : holders.indexOf(null);
    if (button < 0) return;
    canvas.setPointerCapture(event.pointerId);
    holders[button] = event.pointerId;
    point(event);
    c.crm_app_click(app, button, 1);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const button = holders.indexOf(event.pointerId);
    if (button < 0) return;
    holders[button] = null;
    c.crm_app_click(app, button, 0);
  };
  canvas.onwheel = (event) => c.crm_app_wheel(app, -event.deltaY / PIXELS_A_NOTCH);
}

function listenToButton(app: number, button: HTMLButtonElement): void {
  const hold = (down: boolean) => {
    button.classList.toggle("held", down);
    key(app, button.dataset.key ?? "", down);
  };
  button.onpointerdown = () => hold(true);
  button.onpointerup = button.onpointercancel = button.onpointerleave = () => hold(false);
}

export function listen(app: number, canvas: HTMLCanvasElement): void {
  listenToKeys(app);
  listenToPointers(app, canvas);
  for (const button of document.querySelectorAll("button")) listenToButton(app, button);
  addEventListener("contextmenu", (event) => event.preventDefault());
}
