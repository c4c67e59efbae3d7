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
  const point = (event: PointerEvent) => {
    const scale = canvas.width / canvas.clientWidth;
    if (event.isPrimary) c.crm_app_pointer(app, event.offsetX * scale, event.offsetY * scale);
  };
  const click = (event: PointerEvent, down: boolean) => {
    point(event);
    c.crm_app_click(app, Number(event.button === 2 || !event.isPrimary), Number(down));
  };
  canvas.onpointermove = point;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    click(event, true);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => click(event, false);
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
